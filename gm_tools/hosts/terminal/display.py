"""A reply as rows for the screen. Only public narration starts at the left edge without a label."""

import re
from collections.abc import Callable
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments

from gm_tools.engine.requests import Seat
from gm_tools.errors import Refusal
from gm_tools.hosts.outbox import Outbox
from gm_tools.hosts.reply import Reply
from gm_tools.hosts.terminal.rows import Row, piece, wrapped
from gm_tools.narration.spans import Line, Role, Span, plain
from gm_tools.text import harmless

_STYLES: dict[Role, str] = {
    "text": "",
    "strong": "bold",
    "name": "bold cyan",
    "money": "yellow",
    "die": "bold green",
    "card": "bold",
    "red-card": "bold red",
    "command": "underline",
}
_NOTE = "  GM │ "
_COPIED_ROWS = 4
# A row of a QR code, in colours that no terminal's theme changes.
_QR_ROW, _QR_STYLE = re.compile("[█▀][█▀▄ ]{27,}[█▀]"), "color(231) on color(16)"


class Display:
    """Text reaches rich only as segments, which are never read as markup."""

    def __init__(self, console: Console) -> None:
        self.console = console

    def print(self, rows: list[Row]) -> None:
        if rows:
            end = Segment.line()
            self.console.print(Segments(segment for row in rows for segment in (*row, end)), crop=False)

    def told(self, reply: Reply, name: Callable[[Seat], str]) -> list[Row]:
        width = self._room()
        rows = [row for line in reply.lines for row in wrapped(_styled(line), width, hang=2)]
        for seat, lines in reply.secrets.items():
            rows += self._labelled([piece(f"Whisper for {harmless(name(seat))} alone:", "bold")], "  ** ┊ ", "magenta")
            rows += [row for line in lines for row in self._labelled(_styled(line), "     ┊ ", "magenta")]
        return rows

    def notes(self, notes: list[str]) -> list[Row]:
        lines = (harmless(line) for note in notes for line in note.split("\n"))
        width = self._room(len(_NOTE))
        rows = [row for line in lines for row in _note_rows(line, width)]
        return _beside(_NOTE, "blue", rows)

    def copied(self, reply: Reply, landed: bool, outbox: Outbox) -> list[Row]:
        """What was not told just now is quoted: its start if it was copied, or else all of it, to copy by hand."""
        waiting = len(outbox.waiting)
        if reply.copy is None:
            return self._not_copied_yet(outbox) if reply.lines and waiting else []
        if reply.can_wait and landed:
            return self._labelled([piece("no need to paste yet: roll first", "dim")], "  … ", "dim")
        lines = [harmless(line) for line in reply.copy.splitlines()]
        is_earlier = bool(reply.public) and not "\n".join(reply.public).startswith("\n".join(reply.copy.splitlines()))
        quotes = bool(reply.copied_whisper or not reply.lines or (landed and is_earlier))
        whose = f" the whisper for {harmless(reply.copied_whisper)} alone" if reply.copied_whisper else ""
        if not landed:
            by_hand = [[piece(line)] for line in lines]
            return self.notes([f"Copy{whose or ' this'} from the screen:"]) + by_hand if quotes else []
        more = f" (Enter copies the next part, {waiting} left)" if waiting and not whose else ""
        if is_earlier and not whose:
            whose = ", starting with earlier narration"
        rows = self._labelled([piece(f"copied{whose}{more}{':' if quotes else ''}", "dim")], "  ✓ ", "green")
        if quotes:
            quoted = [
                row for line in lines[: _COPIED_ROWS + 1] for row in self._labelled([piece(line, "dim")], "    ", "")
            ]
            rows += quoted[:_COPIED_ROWS] + [[piece("    …", "dim")]] * bool(quoted[_COPIED_ROWS:])
        return rows

    def _not_copied_yet(self, outbox: Outbox) -> list[Row]:
        held = "a whisper" if any(paste.is_whisper for paste in outbox.unpasted) else "earlier narration"
        text = f"not copied yet: the clipboard still has {held}. Paste that, and Enter copies the next part."
        return self._labelled([piece(text, "yellow")], "  … ", "yellow")

    def refusal(self, line: str, refusal: Refusal, is_above: bool) -> list[Row]:
        """`is_above` says that the row above is this line, after a prompt two cells wide."""
        rows = []
        if refusal.at is not None and line:
            room = self._room(2)
            before, after = harmless(line[: refusal.at]), harmless(line[refusal.at :])
            before += " " if refusal.at > len(line) else ""
            fits = cell_len(before + after) <= room
            if not fits and cell_len(before) > room // 2:
                before = before[-(room // 2) :]
                while cell_len(before) > room // 2:
                    before = before[1:]
                before = f"…{before}"
            if not (fits and is_above):
                shown = before + after
                rows.append([piece(f"  {shown if cell_len(shown) <= room else set_cell_size(shown, room - 1) + '…'}")])
            rows.append([piece(f"  {' ' * cell_len(before)}^", "bold red")])
        for text in refusal.message.split("\n"):
            rows += self._labelled([piece(harmless(text), "red")], "  ✗ ", "bold red")
        return rows

    def typed(self, prompt: str, text: str) -> list[Row]:
        """What the GM has entered, as it stood at the prompt. The terminal wraps it."""
        first, *others = ([piece(harmless(line))] for line in text.split("\n"))
        return [[piece(prompt, "bold"), *first], *others]

    def source(self, line: str) -> list[Row]:
        """Names an input that the GM did not just type."""
        return self._labelled([piece(harmless(line), "dim")], "» ", "dim") if line else []

    def _labelled(self, row: Row, label: str, style: str) -> list[Row]:
        return _beside(label, style, wrapped(row, self._room(len(label))))

    def _room(self, margin: int = 0) -> int:
        return max(self.console.width - margin - 1, 10)


def _beside(label: str, style: str, rows: list[Row]) -> list[Row]:
    """Below the first row, only a label's upright line goes on."""
    first, below = piece(label, style), piece(re.sub("[^┊│]", " ", label), style)
    return [[below if place else first, *row] for place, row in enumerate(rows)]


def _note_rows(line: str, width: int) -> list[Row]:
    """A QR code is never wrapped. In a window that is too narrow for it, it is left out."""
    if _QR_ROW.fullmatch(line):
        return [[piece(line, _QR_STYLE)]] if len(line) <= width else []
    return wrapped([piece(line)], width, _last_column(line))


def _last_column(line: str) -> int:
    """Where a table's last cell starts, so that it wraps under itself."""
    return cell_len(line[: line.rfind("  ") + 2]) if "  " in line else 0


def _styled(line: Line) -> Row:
    return [*map(_styled_span, line)]


# A long round is mostly the same names, dice and phrases over again.
@lru_cache(maxsize=1024)
def _styled_span(span: Span) -> Segment:
    return piece(harmless(plain((span,))), _STYLES[span.role])

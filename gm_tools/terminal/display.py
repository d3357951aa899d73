"""A reply as rows for the screen. Only public narration starts at the left edge without a label."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Span, Text

from gm_tools.commands.reply import Reply
from gm_tools.errors import Refusal
from gm_tools.narration.spans import Line, Role, plain
from gm_tools.rules.requests import Seat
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


class Display:
    """Text reaches rich only as `Text`, which is never read as markup."""

    def __init__(self, console: Console) -> None:
        self.console = console

    def print(self, rows: list[Text]) -> None:
        if rows:
            self.console.print(Segments(piece for row in rows for piece in _segments(row) if piece.text), crop=False)

    def told(self, reply: Reply, name: Callable[[Seat], str]) -> list[Text]:
        width = self._room()
        rows = [row for line in reply.lines for row in _wrapped(_styled(line), width, hang=2)]
        for seat, lines in reply.secrets.items():
            rows += self._labelled(Text(f"Whisper for {harmless(name(seat))} alone:", "bold"), "  ** ┊ ", "magenta")
            rows += [row for line in lines for row in self._labelled(_styled(line), "     ┊ ", "magenta")]
        return rows

    def notes(self, notes: list[str]) -> list[Text]:
        lines = (harmless(line) for note in notes for line in note.split("\n"))
        width = self._room(len(_NOTE))
        rows = [row for line in lines for row in _wrapped(Text(line), width, _last_column(line))]
        labels = (_NOTE.replace("GM", "  ") if place else _NOTE for place in range(len(rows)))
        return [Text.assemble((label, "blue"), row) for label, row in zip(labels, rows, strict=True)]

    def copied(self, reply: Reply, landed: bool, waiting: int) -> list[Text]:
        """What was not told just now is quoted: its start if it was copied, or else all of it, to copy by hand."""
        if reply.copy is None:
            return []
        lines = [harmless(line) for line in reply.copy.split("\n")]
        quotes = bool(reply.copied_whisper or not reply.lines)
        whose = f" the whisper for {harmless(reply.copied_whisper)} alone" if reply.copied_whisper else ""
        if not landed:
            return [*self.notes([f"Copy{whose or ' this'} from the screen:"]), *map(Text, lines)] if quotes else []
        more = f" (Enter copies the next part, {waiting} left)" if waiting and not whose else ""
        rows = self._labelled(Text(f"copied{whose}{more}{':' * quotes}", "dim"), "  ✓ ", "green")
        if quotes:
            quoted = [row for line in lines for row in self._labelled(Text(line, "dim"), "    ", "")]
            rows += quoted[:_COPIED_ROWS] + [Text("    …", "dim")] * bool(quoted[_COPIED_ROWS:])
        return rows

    def refusal(self, line: str, refusal: Refusal, is_above: bool) -> list[Text]:
        """`is_above` says that the row above is this line, after a prompt two cells wide."""
        rows = []
        if refusal.at is not None and line:
            room = self.console.width - 3
            before, after = harmless(line[: refusal.at]), harmless(line[refusal.at :])
            before += " " * (refusal.at > len(line))
            fits = cell_len(before + after) <= room
            if not fits and cell_len(before) > room // 2:
                before = before[-(room // 2) :]
                while cell_len(before) > room // 2:
                    before = before[1:]
                before = f"…{before}"
            if not (fits and is_above):
                rows.append(Text(f"  {before}{after}"))
                rows[0].truncate(room + 2, overflow="ellipsis")
            rows.append(Text(f"  {' ' * cell_len(before)}^", "bold red"))
        for text in refusal.message.split("\n"):
            rows += self._labelled(Text(harmless(text), "red"), "  ✗ ", "bold red")
        return rows

    def source(self, line: str) -> list[Text]:
        """Names an input that the GM did not just type."""
        return self._labelled(Text(harmless(line), "dim"), "» ", "dim") if line else []

    def _labelled(self, text: Text, label: str, style: str) -> list[Text]:
        below = re.sub("[^┊]", " ", label)
        rows = _wrapped(text, self._room(len(label)))
        return [Text.assemble((below if place else label, style), row) for place, row in enumerate(rows)]

    def _room(self, margin: int = 0) -> int:
        return max(self.console.width - margin - 1, 10)


def _wrapped(text: Text, width: int, hang: int = 0) -> list[Text]:
    """Rows after the first are indented by `hang`."""
    if text.cell_len <= width:
        return [text]
    hang = hang if hang <= width * 2 // 3 else 2
    first, *rest = text.divide(_breaks(text.plain, width, width - hang))
    for row in rest:
        row.pad_left(hang)
    for row in (first, *rest):
        row.rstrip()
    return [first, *rest]


def _breaks(text: str, room: int, later_room: int) -> Iterator[int]:
    """Where each further row starts. A word that no row can hold is cut."""
    used = 0
    for word in re.finditer(r"\s*\S+\s*", text):
        start = word.start()
        for piece in chop_cells(word[0], later_room) if cell_len(word[0].rstrip()) > later_room else [word[0]]:
            if used and used + cell_len(piece.rstrip()) > room and piece.strip():
                yield start
                used, room = 0, later_room
            start, used = start + len(piece), used + cell_len(piece)


def _segments(row: Text) -> Iterator[Segment]:
    """Our styles never overlap, which makes this several times quicker than rich's own rendering."""
    text, done, base = row.plain, 0, Style.parse(str(row.style))
    for start, end, style in sorted(row.spans):
        yield Segment(text[done:start], base)
        yield Segment(text[start:end], Style.parse(str(style)))
        done = end
    yield Segment(text[done:], base)
    yield Segment.line()


def _last_column(line: str) -> int:
    """Where a table's last cell starts, so that it wraps under itself."""
    return cell_len(line[: line.rfind("  ") + 2]) if "  " in line else 0


def _styled(line: Line) -> Text:
    pieces = [harmless(span.text if span.role == "text" else plain((span,))) for span in line]
    ends = accumulate(map(len, pieces))
    styled = zip(pieces, ends, (_STYLES[span.role] for span in line), strict=True)
    return Text("".join(pieces), spans=[Span(end - len(piece), end, style) for piece, end, style in styled if style])

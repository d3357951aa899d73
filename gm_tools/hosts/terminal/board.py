"""The round at a glance, kept below the prompt: a row for each seat, with its dice, total, stake and turn."""

from rich.cells import cell_len, set_cell_size

from gm_tools.app.standing import Board
from gm_tools.hosts.terminal.rows import Row, piece, text_of
from gm_tools.narration.board import Place
from gm_tools.text import harmless

_NAME_WIDTH, _GAP = 20, "  "


def board_rows(board: Board, width: int, height: int) -> list[Row]:
    """At most `height` rows. If the seats do not fit, those from the awaited one on are shown."""
    middle = [[piece(f"   {_cropped(harmless(board.middle), width - 3)}", "bold")]] if board.middle else []
    places, room, more = board.places, height - len(middle), []
    if len(places) > room:
        turn = next((at for at, place in enumerate(places) if place.seat in board.awaited), 0)
        first = min(max(turn - 1, 0), len(places) - room + 1)
        more = [[piece(f"   and {len(places) - room + 1} more: /table shows them all", "dim")]]
        places = places[first : first + room - 1]
    cells = [_cells(place) for place in places]
    widths = [max(cell_len(text_of(cell)) for cell in column) for column in zip(*cells, strict=True)]
    if widths:
        # The dice give way first, from the left, since the newest are on the right.
        spare = width - 3 - 3 * len(_GAP) - sum(widths) + widths[1]
        widths[1] = min(widths[1], max(spare, 8))
    rows = [_row(place, row, widths, place.seat in board.awaited) for place, row in zip(places, cells, strict=True)]
    return [*rows, *more, *middle]


def _cells(place: Place) -> list[Row]:
    held = [piece(f"[{harmless(die.label)}]", "magenta" if die.is_secret else "bold green") for die in place.dice]
    for card in place.cards:
        held.append(piece(f"{' ' if held else ''}{card or '[?]'}", "bold red" if card and card[-1] in "♥♦" else "bold"))
    score, state = harmless(place.score), harmless(place.state)
    standing = [piece(score, "bold"), piece(f"{' ' if score and state else ''}{state}")]
    return [
        [piece(_cropped(harmless(place.name), _NAME_WIDTH), "bold cyan")],
        held,
        standing,
        [piece(place.staked, "yellow")],
    ]


def _row(place: Place, cells: list[Row], widths: list[int], is_awaited: bool) -> Row:
    row = [piece(" ▶ " if is_awaited and place.is_in else "   ", "bold yellow")]
    for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
        while cell_len(text_of(cell)) > width:
            cell = [piece("…", "dim"), *cell[2:]]
        padding = piece(" " * (width - cell_len(text_of(cell))))
        row += [padding, *cell] if column == len(cells) - 1 else [*cell, padding, piece(_GAP if width else "")]
    return row if place.is_in else [piece(text_of(row), "dim")]


def _cropped(text: str, width: int) -> str:
    return text if cell_len(text) <= width else f"{set_cell_size(text, width - 1)}…"


def for_the_prompt(rows: list[Row]) -> list[tuple[str, str]]:
    """The rows in prompt_toolkit's terms, each with its line end."""
    fragments = []
    for row in rows:
        for text, style, _ in row:
            colour = f"fg:ansi{style.color.name}" if style and style.color else ""
            weight = "bold" if style and style.bold else "fg:ansibrightblack" if style and style.dim else ""
            fragments.append((f"{colour} {weight}", text))
        fragments.append(("", "\n"))
    return fragments

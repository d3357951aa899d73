"""The fields that buttons ask for, each with values to tap."""

from collections.abc import Iterable

from gm_tools.app.views.shapes import Field, FieldKind, Pick
from gm_tools.engine.cards import shown
from gm_tools.engine.requests import Seat
from gm_tools.money import GIL
from gm_tools.table.latest_throw import Lying
from gm_tools.table.table import Table

_ROUND_SUMS = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1_000)
_MOST_AMOUNTS, _MOST_NAMES = 7, 40


def amount_field(table: Table, label: str = "amount", least: int = 0, most: int | None = None) -> Field:
    """Round sums within the limits, and the limits themselves."""
    currency = table.bank.currency
    unit = 5_000 if currency == GIL else currency.main.value
    if most is not None and most < 2 * unit:
        unit = max(unit // 10, 1)
    sums = [each for times in _ROUND_SUMS if least <= (each := times * unit) and (most is None or each <= most)]
    amounts = sorted({*filter(None, (least, most)), *sums[: _MOST_AMOUNTS - 1]})
    return Field(label, "amount", tuple(Pick(text, text) for text in map(currency.say, amounts)))


def number_field(label: str, numbers: Iterable[int], sides: int | None = None) -> Field:
    """With `sides`, they are the faces of such a die."""
    return Field(label, "number", tuple(Pick(text, text, sides) for text in map(str, sorted({*numbers}))))


def dice_field(label: str, lying: Iterable[Lying], kind: FieldKind = "dice") -> Field:
    return Field(label, kind, tuple(Pick(shown(each.face), str(each.face), each.die or 0) for each in lying))


def players_field(table: Table, label: str, seats: Iterable[Seat], kind: FieldKind = "one") -> Field:
    picks = [Pick(table.roster.name(seat), quoted(table.roster.name(seat))) for seat in seats]
    return Field(label, kind, tuple(picks[-_MOST_NAMES:]))


def words_field(label: str, words: Iterable[str], kind: FieldKind = "one") -> Field:
    return Field(label, kind, tuple(Pick(word, word) for word in words))


def quoted(name: str) -> str:
    """Braces in it must not pass for a field, so they are parted by a blank that is dropped when the line is read."""
    return '"{}"'.format(name.replace('"', "'").replace("{}", "{\u200b}"))

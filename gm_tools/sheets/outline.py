"""The lines of play, parsed, and the counts that they make."""

import re
from collections.abc import Iterator

from msgspec import Struct, field

from gm_tools.sheets.hands import FaceValue
from gm_tools.sheets.lines import Line
from gm_tools.sheets.names import Names
from gm_tools.sheets.parsing import Node, numbers_of, parse

_CHOICE = re.compile(
    r"([^\W\d_]+)(?: \((?:or|also) ([^()]+)\))?(?=( faces| \w+ \(?(from )?\d+ to \d+\)?)?(,? (if|when) [^:]*)? ?:)"
)
_ODD_CHOICE = re.compile(r"[^\W\d_]+[-\d_][\w-]*(,? (if|when) [^:]*)? ?:")
_NO_CHOICES = ("repeat", "otherwise", "else", "if", "when", "say")
_CHANGE_A_COUNT = ("add", "subtract", "gain", "set", "starts_with", "pass_on", "lose_some", "win_some")
_SCORE = "score"


class Item(Struct):
    """A parsed line. One that offers a choice has its `words`, the name first. `told` are its `told as` lines."""

    line: Line
    node: Node
    words: tuple[str, ...] = ()
    block: list["Item"] = field(default_factory=list)
    told: list["Item"] = field(default_factory=list)


class _Change(Struct):
    """A line that changes the count `word`. One that `is_declaration` says outright that the count is the table's."""

    line: Line
    word: Node
    is_shared: bool
    is_declaration: bool = False


def choice_in(line: Line) -> re.Match[str] | None:
    """The name and other words of the choice that a line offers, if it offers one."""
    found = _CHOICE.match(line.words)
    return found if found and found[1] not in _NO_CHOICES else None


def outline(lines: list[Line]) -> list[Item]:
    items: list[Item] = []
    for line in lines:
        if _ODD_CHOICE.match(line.words):
            raise line.fault("A choice is named by one word, with nothing but letters in it.")
        if line.words.startswith("told as"):
            if not items:
                raise line.fault('"told as" goes under the line whose narration it replaces.')
            items[-1].told.append(_told(line))
            continue
        if choice := choice_in(line):
            others = re.findall(r"[^\W\d_]+", (choice[2] or "").replace(" or ", " "))
            item = Item(line, parse(line, "choice", choice.end()), (choice[1], *others))
        else:
            item = Item(line, parse(line, "step"))
        below = [*line.block]
        while below and below[0].words.startswith("told as"):
            item.told.append(_told(below.pop(0)))
        item.block = outline(below)
        items.append(item)
    return items


def _told(line: Line) -> Item:
    line.check_nothing_under()
    return Item(line, parse(line, "told"))


def count_and_amount(deed: Node, names: Names) -> tuple[Node, Node] | None:
    """The name of the count that a deed changes, and the amount, which is None for one. None if it changes none."""
    parts = [part for part in deed.children if not isinstance(part, str)]
    if deed.data not in _CHANGE_A_COUNT:
        return None
    if deed.data == "set":
        return parts[0].children[0], parts[1]
    amount, name = parts
    if name is not None:
        return name.children[0], amount
    is_scoring = isinstance(deed.children[0], str)
    if amount.data == "counter" and not is_scoring:
        word = amount.children[0].children[0]
        return None if deed.data == "win_some" and word in names.rules else (word, None)
    if deed.data == "lose_some" and amount.data == "die_or_count":
        return None
    return _SCORE, amount


def declare_counts(items: list[Item], names: Names) -> None:
    """Makes every count known. That comes first, because a loop may read a count above the line that changes it."""
    changes = _changes(items, names, in_turn=False)
    for change in sorted(changes, key=lambda change: not change.is_declaration):
        names.line = change.line
        names.declare(change.word, is_shared=change.is_shared)


def _changes(items: list[Item], names: Names, *, in_turn: bool) -> Iterator[_Change]:
    for item in items:
        is_someones = in_turn
        for node in item.node.iter_subtrees_topdown():
            if node.data == "turns" or (node.data == "clause" and node.children[0] is not None):
                is_someones = True
            if node.data in ("starts_at", "number_range"):
                is_shared = node.data == "starts_at"
                yield _Change(item.line, node.children[0], is_shared, is_declaration=is_shared)
            elif changed := count_and_amount(node, names):
                yield _Change(item.line, changed[0], is_shared=not is_someones)
        yield from _changes(item.block, names, in_turn=in_turn or any(item.node.find_data("turns")))


def read_face_values(items: list[Item], values: list[FaceValue]) -> None:
    """Collects the lines such as `a 1 counts 11`, which hold for the whole sheet wherever they stand."""
    for item in items:
        for node in item.node.find_data("counts"):
            values.append(FaceValue(*(numbers_of(token)[0] for token in node.children if token is not None)))
        read_face_values(item.block, values)

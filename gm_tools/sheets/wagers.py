"""Reads the line of a wager: `Lone Sailor N (1 to 6) pays x2 if one die shows N, x3 if two do`."""

import re

from msgspec import Struct

from gm_tools.engine.game import Wager
from gm_tools.sheets import limits
from gm_tools.sheets.clauses import Clauses
from gm_tools.sheets.deeds import payout_text
from gm_tools.sheets.heading import add_rule, multipliers, plain_text, slug
from gm_tools.sheets.lines import Line
from gm_tools.sheets.machine import Payouts
from gm_tools.sheets.parsing import Node, can_be_a_name, parse, place_of

_HEAD = re.compile(
    r"(?P<name>[^():]+?)(?: (?P<word>\w+) \((?:from )?(?P<least>\d{1,9}) to (?P<most>\d{1,9})\))?"
    r"(?: \((?:or|also) (?P<also>[^()]+)\))?:? (?:pays?|returns?) "
)


class WagerLine(Struct, frozen=True):
    """A wager, as its line defines it.

    `term` is how narration names the wager, and `card` its line on the rules card.
    """

    line: Line
    wager: Wager
    payouts: Payouts
    term: str
    card: str


def is_wager(line: Line) -> bool:
    return bool(_HEAD.match(line.words))


def read_wager(line: Line, clauses: Clauses) -> WagerLine:
    head, names = _HEAD.match(line.words), clauses.names
    assert head is not None
    names.line, title, numbers, slot = line, plain_text(line.text[: head.end("name")]), None, None
    if not (name := slug(title)) or name[0].isdecimal() or line.block:
        raise line.fault(
            "A wager has one line, and a name that starts with a letter, so that it cannot be taken for an amount."
        )
    if word := head["word"]:
        numbers = range(int(head["least"]), int(head["most"]) + 1)
        if not (1 < len(numbers) <= limits.NUMBERS_IN_A_RANGE and can_be_a_name(word)):
            raise line.fault(f'Write "N (1 to 6)", for 2 to {limits.NUMBERS_IN_A_RANGE} numbers.', head.start("word"))
        slot = names.own_slot(word)
    cases = [case.children for case in parse(line, "payouts", head.end()).children]
    spelled = [payout_text(token) for token, _ in cases if token.type == "MULTIPLIER"]
    rule = name if spelled else str(cases[0][0])
    if spelled:
        add_rule(names.rules, name, multipliers("/".join(spelled), line, head.end()), line, 0)
    places = iter(range(len(spelled)))
    payouts = tuple(
        (
            clauses.deeds.payout(name, next(places)) if token.type == "MULTIPLIER" else clauses.deeds.payout(token),
            clauses.condition(holds),
        )
        for token, holds in cases
    )
    also = tuple(filter(None, map(slug, re.split(",| or ", head["also"] or ""))))
    shown = f"{title} {word.upper()}" if word else title
    return WagerLine(
        line,
        Wager(name, rule, also=also, numbers=numbers),
        Payouts(line, payouts, slot),
        f"{title} {{number}}" if word else title,
        f"*{shown}* pays {_prices(line, name, [token for token, _ in cases])}.",
    )


def _prices(line: Line, name: str, tokens: list[Node]) -> str:
    """For the rules card: each house rule that the wager pays by, with the conditions on which it does."""
    ends = [*map(place_of, tokens[1:]), len(line.words)]
    whens: dict[str, list[str]] = {}
    for token, end in zip(tokens, ends, strict=True):
        rule = name if token.type == "MULTIPLIER" else str(token)
        whens.setdefault(rule, []).append(line.text[token.end_pos : end].strip(" ,"))
    return ", or ".join(f"{{{rule}}} {plain_text(', or '.join(own))}" for rule, own in whens.items())


def declare_number(line: Line, clauses: Clauses) -> None:
    """Declares the number that a wager names. It is one of the House's counts while that wager is settled."""
    if (head := _HEAD.match(line.words)) and head["word"]:
        clauses.names.line = line
        before = {*clauses.names.own}
        clauses.names.declare(head["word"], is_shared=False)
        clauses.names.wagered |= {*clauses.names.own} - before

"""Parses one line of a sheet, or says what could have stood where it goes wrong."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from gm_tools.parsers import load_parser
from gm_tools.sheets import limits
from gm_tools.sheets.kept_trees import kept
from gm_tools.sheets.lines import Line
from gm_tools.text import closest, listed, number_in

if TYPE_CHECKING:
    from lark import Lark

# Lark's trees and tokens, which are named so that importing this module does not import Lark.
Node = Any

_LOOKS_ROUND_THE_TABLE = ("best", "ahead", "anyone", "nobody", "everyone")
_MOST_SUGGESTED = 14
# What an error calls the things that may come next, the likeliest first. The rest go by their terminals' names.
_CALLED = {
    "$END": "the end of the line",
    "_COLON": "a colon",
    "DICE": "dice such as 2d6",
    "MULTIPLIER": "a payout such as x2",
    "EVERYONE": '"everyone"',
    "HOUSE": '"the House"',
    "_ROLL": '"roll"',
    "_IF": '"if"',
    "_WIN": '"wins"',
    "_OUT": '"is out"',
    "_IS": '"is"',
    "BOUND": '"over", "under", "at least"',
    "NUMBER": "a number",
    "_TOTAL": '"total"',
    "WORD": "the name of a count",
    "_HAS": '"have"',
    "DICE_WORD": '"dice"',
    "SHOWS": '"shows"',
    "HIGHEST": '"the highest"',
    "_IN_TURN": '"in turn"',
    "_SET_ASIDE": '"set aside"',
    "_GAIN": '"gain"',
    "_LOSE": '"lose"',
    "PLURAL": "faces such as 6s",
    "PAIR": '"a pair"',
    "STRING": "words in quotes",
    "_REPEATS": '"times"',
    "FACES_WORD": '"FACES"',
    "_CLOSE": "a closing bracket",
    "HOUSES": '"the House\'s"',
    "NEXT_PLAYERS": '"the next player\'s"',
    "PREVIOUS_PLAYERS": '"the previous player\'s"',
    "_ANYONES": '"anyone\'s"',
    "_NOBODYS": '"nobody\'s"',
    "_EVERYONES": '"everyone\'s"',
    "NTH_DIE": '"the first die"',
    "PLAYERS": '"the number of players"',
    "PARITY": '"even", "odd"',
    "ALL_MATCH": '"all dice match"',
    "ALL_DIFFERENT": '"all dice differ"',
    "UNLESS_EVERYONE": '"unless that is everyone"',
    "_UNLESS_OVER": '"unless that goes over"',
    "_OPEN": "an opening bracket",
}
_NOT_WORTH_NAMING = ("_COMMA", "_AND_DICE", "_THEN_FACE", "FACES", "NAMED_SAYING", "NAMED_WORDING")


@cache
def _parser() -> "Lark":
    return load_parser("sheet", start=["step", "choice", "payouts", "told", "condition"], lexer="basic")


def parse(line: Line, start: str, at: int = 0, end: int | None = None) -> Node:
    """Parses the part of the line from `at` to `end`. Each token's `start_pos` is its place in the whole line."""
    from lark import UnexpectedCharacters, UnexpectedToken

    words = " " * at + line.words[at:end]
    try:
        tree = kept(f"{start}:{words}", lambda: _parser().parse(words, start))
    except UnexpectedCharacters as error:
        sign = words[error.pos_in_stream or 0]
        why = "This quotation mark has no partner." if sign == '"' else f"The sign {sign} means nothing here."
        raise line.fault(why, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise _explained(line, words, error.token, error.accepts or error.expected) from None
    _check_nesting(line, tree)
    return tree


def _check_nesting(line: Line, node: Node, depth: int = 0, looks: int = 0) -> None:
    """Refuses a line that is nested too deeply. Each look at every player multiplies the work of those within it."""
    is_own_die = node.data == "best" and node.children[1].data == "die_or_count"
    looks += node.data in _LOOKS_ROUND_THE_TABLE and not is_own_die
    if depth > limits.NESTING or looks > limits.LOOKS_ROUND_THE_TABLE:
        raise line.fault("There are too many parts within parts here. Work some out in a line of their own.")
    for child in node.children:
        if child is not None and not isinstance(child, str):
            _check_nesting(line, child, depth + 1, looks)


def _explained(line: Line, words: str, token: Node, accepted: set[str]) -> Exception:
    """The fault for a token that does not fit, with what could have stood there."""
    others = (
        f'"{name.strip("_").replace("_", " ").lower()}"' for name in sorted(accepted - {*_CALLED, *_NOT_WORTH_NAMING})
    )
    could = [*(called for name, called in _CALLED.items() if name in accepted), *others]
    more = " and more" if len(could) > _MOST_SUGGESTED else ""
    fix = f"What can come here: {listed(could[:_MOST_SUGGESTED], 'or')}{more}."
    if payout := re.search(r"\b(wins?|pays?) ([x×]) ?\(", words):
        return line.fault(
            "A payout is a plain number, such as x2. Give each payout a line with its own condition.", payout.start(2)
        )
    if token.type == "$END":
        return line.fault(f"The line stops too soon. {fix}", len(words))
    # An unknown word may have passed for the name of a count, so that the fault shows only after it.
    for found in reversed([*re.finditer(r"\w+|,", words[: token.start_pos + len(token.split()[0])])][-2:]):
        if (
            found[0].isalpha()
            and len(found[0]) > 2
            and found[0] not in vocabulary()
            and (guess := closest(found[0], vocabulary()))
        ):
            return line.fault(f'"{found[0]}" is not a word of the language. Did you mean "{guess}"?', found.start())
    at = token.start_pos + len(token) - len(token.lstrip(", "))
    shown = token.strip(", ") or "A comma"
    why = (
        "is a word of the language, so it cannot be a name here"
        if "WORD" in accepted and shown.isalpha()
        else "does not fit here"
    )
    return line.fault(f'"{shown}" {why}. {fix}', at)


@cache
def vocabulary() -> frozenset[str]:
    """Every word of the language."""
    patterns = (terminal.pattern.to_regexp().replace("\\ ", " ") for terminal in _parser().terminals)
    return frozenset(word for pattern in patterns for word in re.findall(r"(?<!\\)[a-z]{2,}", pattern))


def can_be_a_name(word: str) -> bool:
    return bool(kept(f"name:{word}", lambda: [token.type for token in _parser().lex(word)] == ["WORD"]))


def numbers_of(token: str) -> tuple[int, ...]:
    """The numbers in `6`, `six`, `6s` or `2, 3 or 12`."""
    found = (number_in(word) for word in re.findall(r"\w+", token.replace("'", "")))
    return tuple(number for number in found if number is not None)


def place_of(node: Node) -> int:
    """Where in its line a tree or a token begins."""
    if isinstance(node, str):
        return int(getattr(node, "start_pos", 0))
    return next((int(token.start_pos) for token in node.scan_values(lambda value: value is not None)), 0)

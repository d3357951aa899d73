"""Reads a question about a total, as in `3d6 at least 15`."""

import re
from fractions import Fraction
from typing import NamedTuple

from gm_tools.dice import limits
from gm_tools.dice.orders import range_as_dice
from gm_tools.dice.parsing import parse
from gm_tools.dice.printing import write_number
from gm_tools.dice.totals import total_test
from gm_tools.dice.tree import COMPARISONS, Node, Number
from gm_tools.errors import Refusal

_NUMBER = r"([-−]?[0-9]+(?:\.[0-9]+)?)(?!\w|[.,][0-9]|\s*[-+*/%]\s*[0-9(d])"
_SPELLINGS = {
    ">=": rf"(?:at ?least|no less than|(?:(?:vs\.?|versus|against) )?[da]c:?|vs\.?|versus|against|>=|≥) ?{_NUMBER}"
    rf"|{_NUMBER} or (?:more|higher|better|above|over|greater)",
    "<=": rf"(?:at ?most|no more than|up to|<=|≤) ?{_NUMBER}|{_NUMBER} or (?:less|lower|fewer|below|under)",
    ">": rf"(?:(?:more|greater|higher) than|over|above|>) ?{_NUMBER}",
    "<": rf"(?:(?:less|lower|fewer) than|under|below|<) ?{_NUMBER}",
    "=": rf"(?:exactly|equals?|==?) ?{_NUMBER}",
}
_WORDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "=": "exactly"}
_HOW_TO_ASK = "To ask about a total, write it like 3d6 at least 15, 3d6 at most 8 or 3d6 exactly 10."


class Condition(NamedTuple):
    comparison: str
    target: Number

    def holds(self, total: Number) -> bool:
        return bool(COMPARISONS[self.comparison](total, self.target))

    def __str__(self) -> str:
        return f"{_WORDS[self.comparison]} {write_number(self.target)}"


def read_question(text: str, target: str = "") -> tuple[Node, list[Condition]]:
    """The dice, and what their total must meet. A question that is not understood never passes as a comment."""
    limits.check_size(text)
    notation, conditions = text.partition("#")[0], []
    if notation.isprintable() and (test := total_test(notation, target)):
        _, found = test
        conditions.append(Condition(found[2], int(found[3])))
        notation = found[1].ljust(found.end()) + notation[found.end() :]
    for comparison, spelling in _SPELLINGS.items():
        # After a space only: `3d6>4` may mean a count of dice.
        pattern = rf"(?<!\S)(?:and )?(?:{spelling})\??".replace(" ?", r"\s*").replace(" ", r"\s+")
        for match in re.finditer(pattern, notation, re.I):
            digits = (match[1] or match[2]).replace("−", "-")
            limits.read_digits(digits.lstrip("-").replace(".", ""), match.start())
            conditions.append(Condition(comparison, Fraction(digits)))
            # Blanked, so that a refusal still points to the right place.
            notation = notation[: match.start()] + " " * len(match[0]) + notation[match.end() :]
    if unclear := re.search(r"(?i)d[0-9%]+(?:[kd][hl]?[0-9]*)?(?=[<>=])", notation):
        raise Refusal(f"{_HOW_TO_ASK} To count dice, write it like 3d6cs>=4.", unclear.end())
    try:
        tree, comment = parse(range_as_dice(notation.rstrip()), target)
    except Refusal as refusal:
        if re.match(r"\s*(?:[<>=≥≤]|[0-9]+\+?\s*$)", notation[refusal.at or 0 :]):
            raise Refusal(f"{refusal.message} {_HOW_TO_ASK}", refusal.at) from None
        raise
    if re.search(r"(?i)\d(?!\d*(?:st|nd|rd|th)\b)|[<>=]|\b(?:least|most|than|exactly|[da]c|not?|or)\b", comment):
        raise Refusal(f'"{comment}" is not clear. {_HOW_TO_ASK}', max(0, notation.rfind(comment)))
    return tree, conditions

"""The names that a sheet makes up: its house rules, its counts and its hands."""

import re

from gm_tools.engine.house_rules import Count, Multipliers, Rule
from gm_tools.sheets import limits
from gm_tools.sheets.hands import FaceValue
from gm_tools.sheets.lines import Line
from gm_tools.sheets.parsing import Node, place_of
from gm_tools.sheets.position import Reading, reading
from gm_tools.text import did_you_mean, listed

# Nobody says "2 golds".
_UNCOUNTED = ("score", "gold", "silver", "copper", "money", "luck", "damage", "health", "hp", "mana", "heat", "fame")


def singular(word: str) -> str:
    """A count's name for one, which is the same for `life` and `lives`, or `point` and `points`."""
    word = re.sub(r"ies$", "y", re.sub(r"(ss|ch|sh|x)es$", r"\1", word))
    return re.sub(r"(?<![sui])s$", "", re.sub(r"^(l|kn|w)ives$", r"\1ife", word))


def _plural(word: str) -> str:
    word = re.sub(r"(?<![aeiou])y$", "ie", re.sub(r"^(l|kn|w)ife$", r"\1ive", word))
    return re.sub(r"(ss|ch|sh|x)$", r"\1e", word) + "s"


class Names:
    """What each name in a sheet stands for.

    `own` counts are each player's, and `shared` ones the table's. `line` is the line that is being compiled.
    """

    def __init__(self, line: Line) -> None:
        self.line = line
        self.rules: dict[str, Rule] = {}
        self.own: list[str] = []
        # Those of `own` that stand for the number that a wager names, and so are nobody's score.
        self.wagered: set[str] = set()
        self.shared: list[str] = []
        # The spellings of each count. The longest is its plural, if it has one.
        self.spellings: dict[str, set[str]] = {}
        # The faces that have names, each by its name for one.
        self.faces: dict[str, int] = {}
        self.face_values: list[FaceValue] = []
        # Each hand's name and condition, the best first.
        self.hands: list[tuple[str, Reading]] = []

    def fault(self, why: str, node: Node = None) -> Exception:
        return self.line.fault(why, 0 if node is None else place_of(node))

    def declare(self, word: Node, *, is_shared: bool) -> None:
        """Makes a count known. A count is the table's if the first line that changes it is nobody's."""
        name = singular(word)
        if word in self.rules:
            raise self.fault(f"{word} is a house rule, which a round cannot change. Give the count another name.", word)
        if name in self.faces:
            raise self.fault(f"{word} is a face of the dice. Give the count another name.", word)
        if name not in (*self.own, *self.shared):
            if len(self.own) + len(self.shared) >= limits.COUNTERS:
                raise self.fault(f"A sheet has at most {limits.COUNTERS} counts.", word)
            (self.shared if is_shared else self.own).append(name)
        self.spellings.setdefault(name, set()).add(str(word))

    def slot(self, word: str) -> tuple[int, bool]:
        """A declared count's place, and whether it is the table's."""
        name = singular(word)
        return (self.shared.index(name), True) if name in self.shared else (self.own.index(name), False)

    def own_slot(self, word: Node) -> int:
        """The place of the count that holds the number of a choice or a wager."""
        slot, is_shared = self.slot(word)
        if is_shared:
            raise self.fault(f"{word} is a count of the table's. Give this number another name.", word)
        return slot

    def is_count(self, word: str) -> bool:
        return singular(word) in self.spellings and word not in self.rules

    def spelled(self, word: str) -> tuple[str, str]:
        """A count's name for one and for many."""
        return singular(word), max(self.spellings[singular(word)], key=len)

    def count_by_ones(self, word: str) -> None:
        """Gives a plural to a count that a line gives or takes one of, even if the sheet never spells it."""
        if (name := singular(word)) not in _UNCOUNTED and singular(_plural(name)) == name:
            self.spellings[name].add(_plural(name))

    def number(self, word: Node) -> Reading:
        """The count or house rule of this name."""
        name = str(word)
        if face := self.faces.get(singular(name)):
            return reading(lambda position, who: face)
        if isinstance(self.rules.get(name), Count):
            return reading(lambda position, _: position.round.rules[name])
        if name in self.rules:
            what = "a payout" if isinstance(self.rules[name], Multipliers) else "not a number"
            raise self.fault(f"The house rule {name} is {what}, so it cannot be counted with.", word)
        if not self.is_count(name):
            known = [*self.rules, *(self.spelled(each)[1] for each in self.spellings)]
            fix = did_you_mean(name, [*known, "total", "hand"], f"This sheet has {listed(known)}." if known else "")
            start = f'A line such as "everyone starts with 3 {name}" or "house rules: {name}=3" would make it.'
            raise self.fault(f'Nothing sets "{name}". {fix} {start}'.replace("  ", " "), word)
        self.spellings[singular(name)].add(name)
        slot, is_shared = self.slot(name)
        if is_shared:
            return reading(lambda position, _: position.counts[slot], f"table:{slot}")
        return reading(lambda position, who: position.hands[who].counts[slot], f"count:{slot}")

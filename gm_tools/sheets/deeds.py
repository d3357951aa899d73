"""Turns what somebody does, in one clause of a line, into a step."""

from fractions import Fraction
from typing import Any, TypeVar

from gm_tools.engine.game import Kind
from gm_tools.engine.house_rules import Multipliers, Name
from gm_tools.sheets import dice_steps, limits, score_steps, steps
from gm_tools.sheets.heading import add_rule, multipliers
from gm_tools.sheets.names import Names
from gm_tools.sheets.outline import count_and_amount
from gm_tools.sheets.parsing import Node, numbers_of, place_of
from gm_tools.sheets.position import Reading, reading
from gm_tools.sheets.score_steps import ADD, SET, SUBTRACT
from gm_tools.sheets.steps import Step, Wording
from gm_tools.sheets.subjects import NEIGHBOURS, in_order, pick_from
from gm_tools.sheets.values import Values, constant, of_hand
from gm_tools.text import number_in

S = TypeVar("S", bound=Step)

_HOW = {"set": SET, "starts_with": SET, "subtract": SUBTRACT, "lose_some": SUBTRACT, "pass_on": SUBTRACT}
_USUALLY_TOLD = {ADD: "gains", SUBTRACT: "gives-up", SET: "now-has"}
_ONLY_FOR = {Kind.POT: "a game for a pot", Kind.HOUSE: "a game against the House"}


class Deeds:
    """Makes the step of a deed. Each method that is named after a rule of the grammar takes that rule's children.

    `skills` has what each check is of, and `payout_rules` the house rule of each multiplier that a line spells out.
    """

    def __init__(self, kind: Kind, names: Names, values: Values) -> None:
        self._kind, self._names, self._values = kind, names, values
        self.skills: list[str] = []
        self.payout_rules: dict[tuple[int, str], str] = {}

    def step(self, deed: Node) -> Step:
        if changed := count_and_amount(deed, self._names):
            return self._count(deed, *changed)
        found: Step = getattr(self, deed.data)(*deed.children)
        return found

    def _made(self, kind: type[S], told_as: str = "", **fields: Any) -> S:
        return kind(line=self._names.line, wordings=[Wording(told_as)] if told_as else [], **fields)

    def _only_for(self, kind: Kind, what: str, fix: str = "") -> None:
        if self._kind is not kind:
            raise self._names.fault(f"{what} belongs in {_ONLY_FOR[kind]}, as the first line would say. {fix}".rstrip())

    def roll(self, dice: Node, more: Node, secret: Node) -> Step:
        told_as = "rolls-secret" if secret else "rolls-more" if more else "rolls"
        listed = self._listed(dice.children) if dice.data == "dice" else ()
        fields = {"dice": self._dice(dice), "more": bool(more), "die": listed[0] if len(listed) == 1 else None}
        return self._roll(told_as, secret, **fields)

    def roll_again(self, pick: Node, secret: Node) -> Step:
        return self._roll("swaps" if secret else "rolls-again", secret, again=pick_from(pick, self._values))

    def _roll(self, told_as: str, secret: Node, **fields: Any) -> Step:
        step = self._made(dice_steps.Roll, told_as, **fields)
        if secret:
            step.make_secret()
        return step

    def check(self, word: Node) -> Step:
        name = str(word)
        self.skills.append(name)
        is_rule = isinstance(self._names.rules.get(name), Name)
        skill = reading(lambda position, _: position.round.rules[name] if is_rule else name)
        return self._made(dice_steps.Roll, "tries", skill=skill)

    def _dice(self, node: Node) -> Reading:
        if node.data == "one_to":
            largest = self._values.number_from(node.children[1])
            if numbers_of(node.children[0]) != (1,):
                raise self._names.fault('A die starts at 1, as in "roll 1 to 100".', node)
            return reading(lambda at, who: (max(min(largest.of(at, who), limits.SIDES), 1),), largest)
        if node.data == "dice":
            return constant(self._listed(node.children))
        count, dice = self._values.number_from(node.children[0]), self._listed(node.children[1:])
        return reading(lambda at, who: dice * min(count.of(at, who), limits.DICE_IN_HAND + 1), count)

    def _listed(self, tokens: list[Node]) -> tuple[int, ...]:
        dice: list[int] = []
        for token in tokens:
            count, _, sides = token.rstrip("s").rpartition("d")
            how_many = number_in(count.strip() or "1") or 0
            if not (1 <= how_many <= limits.DICE_IN_HAND - len(dice) and 2 <= int(sides) <= limits.SIDES):
                raise self._names.fault(
                    f"A hand has 1 to {limits.DICE_IN_HAND} dice, of 2 to {limits.SIDES:,} sides.", token
                )
            dice += [int(sides)] * how_many
        return tuple(dice)

    def take(self, dice: Node, more: Node) -> Step:
        return self._made(dice_steps.Take, dice=self._dice(dice), more=bool(more))

    def set_aside(self, pick: Node, *_: Node) -> Step:
        return self._made(dice_steps.Remove, "sets-aside", pick=pick_from(pick, self._values), to_aside=True)

    def set_aside_in_order(self, *faces: Node) -> Step:
        return self._made(dice_steps.Remove, "sets-aside", pick=in_order(numbers_of(" ".join(faces))), to_aside=True)

    def discard(self, node: Node) -> Step:
        pick = pick_from(node, self._values)
        told_as = "discards" if "faces" in pick.reads else "loses-dice"
        return self._made(dice_steps.Remove, told_as, pick=pick, to_aside=False)

    def lose_dice(self, number: Node, _: Node) -> Step:
        count = numbers_of(number)[0]
        last = of_hand(lambda hand: range(max(len(hand.faces) - count, 0), len(hand.faces)), "size", "last")
        return self._made(dice_steps.Remove, "loses-dice", pick=last, to_aside=False)

    def lose_some(self, *_: Node) -> Step:
        return self.lose_dice("1", None)

    def pick_up(self) -> Step:
        return self._made(dice_steps.PickUp)

    def show(self, *_: Node) -> Step:
        return self._made(dice_steps.Show, "shows")

    def _count(self, deed: Node, word: Node, amount: Node) -> Step:
        how, (slot, is_shared) = _HOW.get(deed.data, ADD), self._names.slot(word)
        way = NEIGHBOURS[deed.children[-1].type] if deed.data == "pass_on" else 0
        if way and is_shared:
            raise self._names.fault(f"{word} is the table's, so it cannot be passed on.", word)
        is_one = amount is None or (amount.data == "number" and numbers_of(amount.children[0]) == (1,))
        if is_one and deed.data in ("gain", "lose_some", "pass_on"):
            self._names.count_by_ones(word)
        told_as = "table-count" if is_shared else "hands-over" if way else _USUALLY_TOLD[how]
        return self._made(
            score_steps.Count,
            "" if deed.data == "starts_with" else told_as,
            how=how,
            amount=constant(1) if amount is None else self._values.number_from(amount),
            slot=slot,
            is_shared=is_shared,
            names=self._names.spelled(word),
            way=way,
        )

    def for_each(self, deed: Node, counted: Node) -> Step:
        if not count_and_amount(deed, self._names):
            raise self._names.fault('"for each" goes with a count, as in "score 50 for each 5".', counted)
        step, number = self.step(deed), self._values.number_from(counted)
        assert isinstance(step, score_steps.Count)
        each = step.amount
        step.amount = reading(lambda position, who: each.of(position, who) * number.of(position, who), each, number)
        return step

    def win(self, multiplier: Node) -> Step:
        if self._kind is Kind.POT and multiplier is None:
            return self._made(score_steps.Win)
        self._only_for(Kind.HOUSE, "A payout" if multiplier else "Winning", 'A wager has a line with "pays".')
        names, text = self._names, payout_text(multiplier or "2")
        key = next((key for key in self.payout_rules if key[1] == text), None)
        name = self.payout_rules[key] if key else f"win-{text}".replace(".", "-") if self.payout_rules else "win"
        if not key:
            at = place_of(multiplier) if multiplier else 0
            add_rule(names.rules, name, multipliers(text, names.line, at), names.line, at)
        self.payout_rules[names.line.number, text] = name
        return self._made(score_steps.Settle, times=self.payout(name))

    def win_some(self, amount: Node, _: Node) -> Step:
        self._only_for(Kind.HOUSE, "A payout")
        return self._made(score_steps.Settle, times=self.payout(amount.children[0].children[0]))

    def payout(self, word: Node, which: int = 0) -> Reading:
        """The multiplier that a house rule has, or the one at place `which` if it has several."""
        name = str(word)
        if not isinstance(self._names.rules.get(name), Multipliers):
            raise self._names.fault(
                f'"{name}" is no payout. Write one such as x2, or add "house rules: {name}=x2".', word
            )
        return reading(lambda position, _: position.round.rules.times(name, which))

    def lose(self) -> Step:
        return self.out()

    def out(self) -> Step:
        if self._kind is Kind.POT:
            return self._made(score_steps.PutOut, "goes-out")
        self._only_for(Kind.HOUSE, "Losing", "A wager loses whenever it does not pay.")
        return self._made(score_steps.Settle, times=constant(0))

    def push(self) -> Step:
        self._only_for(Kind.HOUSE, "Getting the stake back")
        return self._made(score_steps.Settle, times=constant(1))

    def double(self) -> Step:
        self._only_for(Kind.HOUSE, "Doubling", 'For a pot there is "ante again".')
        return self._made(score_steps.Stake, "doubles", doubles=True)

    def ante(self) -> Step:
        self._only_for(Kind.POT, "An ante", 'Against the House there is "double the bet".')
        return self._made(score_steps.Stake, "antes-again", doubles=False)

    def betting(self) -> Step:
        self._only_for(Kind.POT, "A betting round")
        return self._made(score_steps.Betting)

    def judge(self) -> Step:
        self._only_for(Kind.POT, "Naming the winners")
        return self._made(score_steps.Judge, "awaits-winner")

    def pause(self) -> Step:
        return self._made(steps.Pause)

    def say(self, *_: Node) -> Step:
        return self._made(steps.Say)


def payout_text(token: str) -> str:
    """The multiplier that `x2.5`, `3 to 1` or `even money` stands for."""
    if token == "even money":
        return "2"
    return str(Fraction(token.split()[0]) + 1) if " to " in token else token.strip("x× ")

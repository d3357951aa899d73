"""The distribution of a syntax tree: `evaluation`, for every roll at once."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from gm_tools.dice import limits
from gm_tools.dice.arithmetic import FUNCTIONS, OPERATORS, calculate, checked
from gm_tools.dice.distributions.budget import Budget, TooLarge, fraction_steps
from gm_tools.dice.distributions.keeping import kept_ranks, ranked
from gm_tools.dice.distributions.pools import packed_ranks
from gm_tools.dice.distributions.sums import added
from gm_tools.dice.distributions.terms import Term
from gm_tools.dice.distributions.weights import Weights, all_whole, combined, extreme, mapped, mixed, negated
from gm_tools.dice.evaluation import whole_number
from gm_tools.dice.parsing import parse
from gm_tools.dice.throws import Rules
from gm_tools.dice.tree import (
    DISPLAY,
    KEEP_OR_DROP,
    SPECIAL_FACES,
    Brackets,
    Call,
    Chain,
    Dice,
    Labelled,
    Node,
    Number,
    Pool,
    Signed,
)

# What spares `floor(8d6 / 2)` from making a fraction of each total.
_ROUNDED_QUOTIENTS: dict[str, Callable[[int, int], int]] = {
    "floor": lambda divisor, dividend: dividend // divisor,
    "ceil": lambda divisor, dividend: -(-dividend // divisor),
    "round": lambda divisor, dividend: (2 * dividend + divisor) // (2 * divisor),
}
# Making fractions is much of the time that a small roll takes, and this is a sixth quicker than calling the class.
_new_fraction = Fraction.__new__


class Distribution(dict[Number, Fraction]):
    """Each possible total, lowest first, and its chance. The chances add up to 1.

    Endless explosions are stopped somewhere. `cut` is at least the chance that a roll would have gone on, so no chance,
    nor any sum of chances, is out by more. It is 0 when nothing was cut.
    """

    __slots__ = ("cut", "ways", "weights")

    def __init__(self, weights: Weights, cut: Number = 0) -> None:
        self.weights = weights
        self.cut = cut
        self.ways = ways = sum(weights.values())
        # Making a fraction is slow, and most rolls have totals that are equally likely.
        chances: dict[int, Fraction] = {}
        for total in sorted(weights):
            if (weight := weights[total]) in chances:
                self[total] = chances[weight]
            else:
                self[total] = chances[weight] = _new_fraction(Fraction, weight, ways)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), self.ways)

    def chance(self, wanted: Callable[[Number], bool]) -> Fraction:
        return Fraction(sum(weight for total, weight in self.weights.items() if wanted(total)), self.ways)

    def at_least(self, target: Number) -> Fraction:
        return self.chance(lambda total: total >= target)

    def at_most(self, target: Number) -> Fraction:
        return self.chance(lambda total: total <= target)


def distribution(text: str) -> Distribution:
    """The exact odds of dice notation such as `4d6kh3`, or a Refusal: TooLarge if only the size is at fault."""
    return solve(parse(text)[0])


def solve(tree: Node) -> Distribution:
    solver = _Solver()
    weights = solver.weights(tree)
    solver.spend(fraction_steps(len(weights), sum(weights.values()).bit_length()))
    return Distribution(weights, solver.cut)


class _Solver(Budget):
    cut: Number = 0
    _fewest_dice = _most_dice = 0
    # Until a part of the tree may have given a fraction, nothing needs searching for one.
    _has_fractions = False

    def weights(self, node: Node) -> Weights:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, int):
            return {node: 1}
        if isinstance(node, Chain):
            total = self.weights(node.first)
            for operator, operand, at in node.steps:
                total = self._operate(operator, total, self.weights(operand), at)
            return total
        if isinstance(node, (Brackets, Labelled)):
            return self.weights(node.inner)
        if isinstance(node, Signed):
            return self._operate(node.sign, {0: 1}, self.weights(node.inner), 0)
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, Pool):
            return self._pool(node)
        self._has_fractions = True
        return {node: 1}

    def _operate(self, operator: str, left: Weights, right: Weights, at: int) -> Weights:
        self.spend((len(left) + len(right)) * 0.3)
        whole = not self._has_fractions or (all_whole(left) and all_whole(right))
        if not whole or operator in "/%":
            # Fractions are slow to make, and again to hash and to sort.
            return self._paired(OPERATORS[operator], left, right, at, 8 if whole else 14)
        if operator == "*":
            totals = combined(left, right, OPERATORS[operator], self, 0.6)
        else:
            totals = added(left, right if operator == "+" else negated(right), self)
        checked(min(totals), at)
        checked(max(totals), at)
        return totals

    def _paired(self, function: Callable[..., Number], left: Weights, right: Weights, at: int, steps: float) -> Weights:
        results = combined(left, right, lambda *numbers: calculate(function, numbers, at), self, steps)
        if not all_whole(results):
            self._has_fractions = True
            self.spend(len(results) * 25)
        return results

    def _call(self, node: Call) -> Weights:
        function, first = FUNCTIONS[node.function][0], node.arguments[0]
        if node.function in _ROUNDED_QUOTIENTS and isinstance(first, Chain) and first.steps[-1][0] == "/":
            _, divisor, at = first.steps[-1]
            dividends, divisors = self.weights(Chain(first.first, first.steps[:-1])), self.weights(divisor)
            if all_whole(dividends) and all_whole(divisors) and 0 not in divisors:
                return combined(divisors, dividends, _ROUNDED_QUOTIENTS[node.function], self, 0.6)
            arguments = [self._operate("/", dividends, divisors, at)]
        else:
            arguments = [*map(self.weights, node.arguments)]
        if node.function in ("max", "min"):
            return extreme(arguments, node.function == "max", self)
        if len(arguments) == 2:
            return self._paired(function, arguments[0], arguments[1], node.at, 14)
        self.spend(len(arguments[0]) * (45 if node.function == "sqrt" else 2 if all_whole(arguments[0]) else 10))
        self._has_fractions |= node.function == "sqrt"
        return mapped(arguments[0], lambda number: calculate(function, (number,), node.at))

    def _dice(self, node: Dice) -> Weights:
        number, die, modifiers, at = node
        for modifier in modifiers:
            if modifier.name in DISPLAY:
                modifiers = tuple(each for each in modifiers if each.name not in DISPLAY)
        if type(number) is int and isinstance(die, (int, str)):
            term = Term(number, _faces(die), self)
            totals, cut, most_dice = term.totals(modifiers), term.cut, term.most_dice
        else:
            totals, cut, most_dice = self._computed_dice(Dice(number, die, modifiers, at))
        self.cut += cut
        self._most_dice += most_dice
        self._fewest_dice += number if type(number) is int else 0
        if self._most_dice > limits.MAX_DICE:
            raise limits.too_many_dice(at) if self._fewest_dice > limits.MAX_DICE else TooLarge()
        return totals

    def _computed_dice(self, node: Dice) -> tuple[Weights, Number, int]:
        number, die, modifiers, at = node
        counts = mapped(self.weights(number), lambda count: whole_number(count, "dice", at))
        kinds: Weights = {die: 1} if isinstance(die, str) else self.weights(die)
        if not isinstance(die, (int, str)):
            self.spend(len(kinds) * (2 + 2 * len(modifiers)))
            for sides in kinds:
                limits.check_sides(whole_number(sides, "sides", at), modifiers, at)
        if max(counts) > limits.MAX_DICE:
            raise limits.too_many_dice(at)
        self.spend(len(counts) * len(kinds) * 20)
        # The largest comes first, so that what is too large shows at once.
        terms = [
            (counts[count] * kinds[kind], Term(count, _faces(kind), self))
            for count in sorted(counts, reverse=True)
            for kind in sorted(kinds, reverse=True)
        ]
        parts = []
        for share, term in terms:
            parts.append((share, term.totals(modifiers)))
            self.spend(len(parts[-1][1]) * 0.3)
        return mixed(parts, self), max(term.cut for _, term in terms), max(term.most_dice for _, term in terms)

    def _pool(self, node: Pool) -> Weights:
        entries = [*map(self.weights, node.entries)]
        counting = tuple(modifier for modifier in node.modifiers if modifier.name not in KEEP_OR_DROP)
        ranks, add = kept_ranks(len(entries), node.modifiers), partial(self._operate, "+", at=node.at)
        rules = Rules(counting)

        def worth(*scores: Number) -> Number:
            return checked(rules.apply(None, scores)[0] if counting else sum(scores), node.at)

        def valued(entry: Weights) -> Weights:
            self.spend(len(entry) * (1 + 8 * len(counting)))
            return mapped(entry, worth) if counting else entry

        if not ranks:
            return {0: 1}
        if len(ranks) == len(entries):
            return reduce(add, map(valued, entries))
        if len(ranks) == 1 and ranks.start in (0, len(entries) - 1):
            return valued(extreme(entries, ranks.start == 0, self))
        if all(entry == entries[0] for entry in entries) and all_whole(entries[0]):
            levels = [(weight, valued({score: 1})) for score, weight in sorted(entries[0].items(), reverse=True)]
            return add(ranked(levels, len(entries), ranks, self), {0: 1})
        # Ranks are counted from whichever end leaves fewer to remember.
        from_top = ranks.stop <= len(entries) - ranks.start
        first, stop = (ranks.start, ranks.stop) if from_top else (len(entries) - ranks.stop, len(entries) - ranks.start)
        if all(map(all_whole, entries)):
            self.spend(sum(map(len, entries)) * (1 + 8 * len(counting)))
            if totals := packed_ranks(entries, range(first, stop), from_top, lambda score: int(worth(score)), self):
                return add(totals, {0: 1})
        # Entries join a sorted hand one by one.
        steps = (1.5 + stop / 5) * (1 if all(map(all_whole, entries)) else 10)
        hands: Weights = {(): 1}
        for entry in entries:
            hands = combined(
                hands, entry, lambda hand, new: (*sorted((*hand, new), reverse=from_top)[:stop],), self, steps
            )
        self.spend(len(hands) * steps * (1 + 4 * len(counting)))
        return mapped(hands, lambda hand: worth(*hand[first:]))


def _faces(die: int | str) -> range:
    return SPECIAL_FACES[die] if isinstance(die, str) else range(1, die + 1)

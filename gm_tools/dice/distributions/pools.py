"""Sums of the entries that a pool keeps, where the entries are unlike and whole. Rank 0 is the first to be kept."""

from collections.abc import Callable, Sequence
from math import comb

from gm_tools.dice.distributions.budget import Budget, product_steps
from gm_tools.dice.distributions.keeping import leading, leading_steps
from gm_tools.dice.distributions.sums import slot_bytes, unpack
from gm_tools.dice.distributions.weights import Weights, weight_bits


def packed_ranks(
    entries: Sequence[Weights], ranks: range, highest_first: bool, worth: Callable[[int], int], budget: Budget
) -> Weights | None:
    """The sum of the `worth` of those ranks, or None where packing would be too slow."""
    scores = sorted({score for entry in entries for score in entry}, reverse=highest_first)
    span, bits = abs(scores[0] - scores[-1]), sum(map(weight_bits, entries))
    if ranks.start:
        size = (span + 1) * len(ranks) * slot_bytes(bits) * 8
        each = 0.4 + size / 20_000 + product_steps(size, bits / len(entries))
        steps = sum(map(len, entries)) * 2 ** (len(entries) - 1) * each
    else:
        steps = len(entries) * leading_steps(len(scores), span, ranks.stop, bits)
    # Packing has a slot for every whole number, which scores far apart would waste. Few scores make few hands.
    steps_by_hands = 4 * comb(len(scores) + ranks.stop, ranks.stop) * sum(map(len, entries))
    if span > 20 * len(scores) or steps > min(steps_by_hands, budget.left / 2):
        return None
    worths = {score: worth(score) for score in scores}
    if not ranks.start:
        return leading(entries, 1, worths, ranks.stop, budget)
    budget.spend(steps)
    return _by_subsets(entries, worths, ranks, slot_bytes(bits))


def _by_subsets(entries: Sequence[Weights], worths: dict[int, int], ranks: range, slot: int) -> Weights:
    """Gives out the scores in order. `dealt[subset]` holds the packed sums for those entries to have theirs."""
    lowest, subsets = min(worths.values()), range(2 ** len(entries))
    dealt = [1] + [0] * subsets[-1]
    for score, worth in worths.items():
        shift = (worth - lowest) * slot * 8
        for place, entry in enumerate(entries):
            if weight := entry.get(score):
                member = 1 << place
                for subset in subsets:
                    if not subset & member and (sums := dealt[subset]):
                        dealt[subset | member] += sums * weight << (shift if subset.bit_count() in ranks else 0)
    return unpack(dealt[-1], slot, lowest * len(ranks))

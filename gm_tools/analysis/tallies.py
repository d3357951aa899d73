"""A tally gives the chance that none, one, two... of some independent things happen."""

from collections.abc import Sequence


def with_another(tally: Sequence[float], fails: float, happens: float) -> list[float]:
    """The tally with one more thing. Its chances fall short of 1 if it has a third case, which is not followed."""
    return [same * fails + fewer * happens for same, fewer in zip([*tally, 0.0], [0.0, *tally], strict=True)]


def without_one(tally: Sequence[float], fails: float, happens: float) -> list[float]:
    """Undoes `with_another`. The division loses accuracy unless `fails` is the larger."""
    last = 0.0
    return [last := max((chance - last * happens) / fails, 0.0) for chance in tally]

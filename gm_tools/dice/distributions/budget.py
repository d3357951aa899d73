"""How much work one distribution may take."""

from gm_tools.errors import Refusal

# A step is a microsecond or less. Steps are counted, not timed, so every machine refuses the same expressions.
MAX_STEPS = 800_000


class TooLarge(Refusal):
    """A valid roll whose exact odds are out of reach."""

    def __init__(self) -> None:
        super().__init__("That roll is too large or too intricate for exact odds. /odds can estimate them.")


class Budget:
    """Each method pays for its work before it starts."""

    left: float = MAX_STEPS

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLarge

    def foresee(self, totals: int, bits: float) -> None:
        """Refuses early what could be worked out, but not turned into fractions afterwards."""
        if fraction_steps(totals, bits) > self.left:
            raise TooLarge


def fraction_steps(totals: int, bits: float) -> float:
    return totals * (2 + bits / 100 + bits * bits / 360_000)


def product_steps(bits: float, other_bits: float) -> float:
    """The cost of multiplying two big integers, which Python does by Karatsuba's method once both are long."""
    if bits > other_bits:
        bits, other_bits = other_bits, bits
    short, long = bits / 30 + 1, other_bits / 30 + 1
    return 0.002 * long * (short if short < 75 else 6 * float(short**0.585))

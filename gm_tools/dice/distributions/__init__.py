"""Exact odds of dice notation: `solving` walks the tree, `terms` picks a method for each dice term."""

from gm_tools.dice.distributions.budget import TooLarge
from gm_tools.dice.distributions.solving import Distribution, distribution

__all__ = ["Distribution", "TooLarge", "distribution"]

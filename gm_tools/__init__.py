"""Tavern gambling games for a tabletop game master."""

from gm_tools.version import __version__

__all__ = ["Refusal", "__version__", "distribution", "roll"]

# Spares the import of `typing`; type checkers know the name.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from gm_tools.dice import roll
    from gm_tools.dice.distributions import distribution
    from gm_tools.errors import Refusal
else:

    def __getattr__(name: str) -> object:
        """Loads the dice on first use, so that importing the package costs nothing."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "roll":
            from gm_tools import dice as module
        elif name == "Refusal":
            from gm_tools import errors as module
        else:
            from gm_tools.dice import distributions as module

        globals()[name] = getattr(module, name)
        return globals()[name]

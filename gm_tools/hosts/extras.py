"""The optional parts of gm-tools, whose libraries are installed only by those who want them."""

import sys
from importlib.util import find_spec

from gm_tools.errors import Refusal


def require(extra: str, module: str, package: str = "") -> None:
    """Refuses, with the line that installs the library, if it is missing."""
    if find_spec(module) is None:
        raise Refusal(
            f"/{extra} needs one more library. In another window, run this, and then try again:\n"
            f'  "{sys.executable}" -m pip install {package or module}\n'
            f'If you start gm-tools with uvx, add "--with {package or module}" after uvx instead.'
        )

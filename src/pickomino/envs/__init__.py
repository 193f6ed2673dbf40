"""Environments for PettingZoo, Gymnasium and OpenSpiel, each in a module of that name.

The module ``encoding`` has the action numbers and observations that all three share.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import encoding as encoding
    from . import gymnasium as gymnasium
    from . import openspiel as openspiel
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        """Import one of this package's modules when it is first used."""
        if name in ("encoding", "gymnasium", "openspiel", "pettingzoo"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""The rules of Pickomino (Heckmeck, Regenwormen) as immutable states and actions.

Start with :func:`new_game`. A :class:`Game` has ``legal_actions``, ``apply``, ``is_terminal`` and
``scores``, and those four are enough to play it to its end.

After ``import pickomino as pk``, each module below is at hand by its name, as in
``pk.records.load``. It is loaded on first use. Some need the extra that stands in brackets.

- :mod:`~pickomino.events` tells what an action did, as values and as sentences.
- :mod:`~pickomino.records` saves, reads and replays games, score sheets and spreadsheets.
- :mod:`~pickomino.referee` rules on a move, and cites the rule.
- :mod:`~pickomino.league` makes standings of many games.
- :mod:`~pickomino.bots` has computer players. The two strong ones need [ai].
- :mod:`~pickomino.arena` lets bots play games and tournaments.
- :mod:`~pickomino.odds` gives the best move, exact odds and winning chances [ai].
- :mod:`~pickomino.review` finds the mistakes and the luck in a game [ai].
- :mod:`~pickomino.wire` turns a game into JSON values for a client.
- :mod:`~pickomino.svg` draws a position.
- :mod:`~pickomino.rooms` keeps the seats, permissions and clock of a game among several people.
- :mod:`~pickomino.web` serves the online table and the analysis board [web].
- :mod:`~pickomino.cli` runs the ``pickomino`` command [cli].
- :mod:`~pickomino.batch` plays thousands of games at once on arrays [ai].
- :mod:`~pickomino.envs` has environments for training agents [rl or openspiel].
- :mod:`~pickomino.testing` has Hypothesis strategies for your own tests [testing].
- :mod:`~pickomino.conformance` has cases that test a port to another language.
"""

import importlib
from typing import TYPE_CHECKING

from . import events
from ._core.support.names import check_names
from ._core.values.actions import Action, Bust, Ending, Keep, Roll, Steal, Take, Throw, parse_action
from ._core.values.dice import Dice, Face
from ._core.values.errors import (
    HouseRuleError,
    IllegalActionError,
    InvalidRulesError,
    InvalidStateError,
    ParseError,
    PickominoError,
    Reason,
)
from ._core.values.game import Game, new_game
from ._core.values.history import Turn
from ._core.values.house_rule import HouseRule, Status
from ._core.values.rules import (
    PRESETS,
    GiveBackOption,
    Rules,
    StealFromOption,
    StealOption,
    TakeOption,
    TieBreakOption,
)
from ._core.values.state import Phase, State
from ._core.words.language import LANGUAGES
from ._core.words.moves import parse_move
from ._core.words.rules_text import format_rules, parse_rules

__version__ = "0.2.0"

__all__ = [
    "LANGUAGES",
    "PRESETS",
    "Action",
    "Bust",
    "Dice",
    "Ending",
    "Face",
    "Game",
    "GiveBackOption",
    "HouseRule",
    "HouseRuleError",
    "IllegalActionError",
    "InvalidRulesError",
    "InvalidStateError",
    "Keep",
    "ParseError",
    "Phase",
    "PickominoError",
    "Reason",
    "Roll",
    "Rules",
    "State",
    "Status",
    "Steal",
    "StealFromOption",
    "StealOption",
    "Take",
    "TakeOption",
    "Throw",
    "TieBreakOption",
    "Turn",
    "check_names",
    "events",
    "format_rules",
    "new_game",
    "parse_action",
    "parse_move",
    "parse_rules",
]

_MODULES_WITHOUT_EXTRAS = (
    "arena",
    "bots",
    "conformance",
    "envs",
    "league",
    "records",
    "referee",
    "rooms",
    "svg",
    "wire",
)
_MODULES_WITH_EXTRAS = ("batch", "cli", "odds", "review", "testing", "web")

# Type checkers see plain imports. If they saw `__getattr__`, they would accept any misspelt name.
if TYPE_CHECKING:
    from . import arena as arena
    from . import batch as batch
    from . import bots as bots
    from . import cli as cli
    from . import conformance as conformance
    from . import envs as envs
    from . import league as league
    from . import odds as odds
    from . import records as records
    from . import referee as referee
    from . import review as review
    from . import rooms as rooms
    from . import svg as svg
    from . import testing as testing
    from . import web as web
    from . import wire as wire
else:

    def __getattr__(name: str) -> object:
        """Import one of the package's modules when it is first used."""
        if name in _MODULES_WITHOUT_EXTRAS or name in _MODULES_WITH_EXTRAS:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        """List the package's names, with the modules that need no extra."""
        # `help` fetches every name that is listed, and would fail on a missing extra.
        return sorted({*globals(), *_MODULES_WITHOUT_EXTRAS})

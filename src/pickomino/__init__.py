"""The rules of Pickomino (Heckmeck, Regenwormen) as immutable states and actions."""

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
from ._core.values.house_rule import HouseRule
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

"""The rules of Pickomino (Heckmeck, Regenwormen) as immutable states and actions."""

from . import events
from ._core.actions import Action, Bust, Keep, Roll, Steal, Take, Throw, parse_action
from ._core.dice import Dice, Face
from ._core.errors import (
    IllegalActionError,
    InvalidRulesError,
    InvalidStateError,
    ParseError,
    PickominoError,
)
from ._core.game import Game, Turn, new_game
from ._core.rules import PRESETS, Rules
from ._core.state import Phase, State

__version__ = "0.1.0"

__all__ = [
    "PRESETS",
    "Action",
    "Bust",
    "Dice",
    "Face",
    "Game",
    "IllegalActionError",
    "InvalidRulesError",
    "InvalidStateError",
    "Keep",
    "ParseError",
    "Phase",
    "PickominoError",
    "Roll",
    "Rules",
    "State",
    "Steal",
    "Take",
    "Throw",
    "Turn",
    "events",
    "new_game",
    "parse_action",
]

"""Games, states and events as the plain data of the JSON form."""

from __future__ import annotations

import re

import attrs

from .._core.arguments import instance, wrong_type
from .._core.dice import Dice, Face
from .._core.game import Game
from .._core.rules import Rules
from .._core.state import State
from ..events import Event
from ._limits import VERSION, check_writable

GAME, STATE = "pickomino-game", "pickomino-state"
POSITION = ("grill", "stacks", "player", "kept", "thrown", "rolling")


def to_dict(game: Game) -> dict[str, object]:
    """The game's JSON form as plain data, seed included."""
    check_writable(game)
    return {
        **_head(GAME, game.start.rules),
        "players": list(game.names),
        "seed": None if game.seed is None else str(game.seed),
        "start": custom_start(game),
        "history": list(map(str, game.history)),
    }


def state_to_dict(state: State) -> dict[str, object]:
    """The state's JSON form as plain data."""
    return _head(STATE, instance(state, State, "the state").rules) | _position(state)


def event_to_dict(event: Event) -> dict[str, object]:
    """An event's fields as plain data, and under ``type`` its name in snake case.

    >>> from pickomino import records
    >>> records.event_to_dict(events.Kept(player=0, face=Face.WORM, count=2))
    {'type': 'kept', 'player': 0, 'face': 'W', 'count': 2}
    """
    if not isinstance(event, Event):
        raise wrong_type("the event", "one of pickomino.events", event)
    name = re.sub(r"\B(?=[A-Z])", "_", type(event).__name__).lower()
    fields = attrs.asdict(event, recurse=False)
    return {"type": name} | {key: _plain(value) for key, value in fields.items()}


def custom_start(game: Game) -> dict[str, object] | None:
    usual = State.initial(len(game.names), rules=game.start.rules)
    return None if game.start == usual else _position(game.start)


def _head(form: str, rules: Rules) -> dict[str, object]:
    tiles = {str(tile): worms for tile, worms in rules.tiles.items()}
    options = attrs.asdict(rules, recurse=False) | {"tiles": tiles}
    return {"format": form, "version": VERSION, "rules": options}


def _position(state: State) -> dict[str, object]:
    return {key: _plain(getattr(state, key)) for key in POSITION}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Dice | Face) else value

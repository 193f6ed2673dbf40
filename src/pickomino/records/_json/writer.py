"""Writing games, states and rules as the plain data of the JSON form."""

from __future__ import annotations

from functools import lru_cache

from ..._core.support.arguments import instance
from ..._core.values.game import Game
from ..._core.values.rules import OPTIONS, Rules, to_rules
from ..._core.values.state import State
from .._limits import check_writable
from .._record import Record, needs_house_rule_check, to_record, version_of
from .._versions import version_of_state
from .plain_data import GAME_FORMAT, POSITION_KEYS, STATE_FORMAT, to_plain_data


def to_dict(game: Game | Record) -> dict[str, object]:
    """Return the game's JSON form as plain data, seed included.

    >>> from pickomino import records
    >>> records.to_dict(new_game(2, seed=42).apply(Roll()))["history"]
    ['roll', 'throw 112445WW']
    """
    record = to_record(game)
    played, version = record.game, version_of(record)
    check_writable(played)
    data: dict[str, object] = {
        "format": GAME_FORMAT,
        "version": version,
        "rules": rules_to_dict(played.start.rules),
        "players": list(played.names),
        "seed": None if played.seed is None else str(played.seed),
        "start": start_to_dict(played),
        "history": list(map(str, played.history)),
    }
    if version > 1:
        data["optional_dice"] = played.optional_dice
        data["tags"] = dict(record.tags)
        data["comments"] = {str(turn): text for turn, text in record.comments.items()}
    if record.resigned is not None:
        data["result"] = {"resigned": record.resigned}
    if record.noted_scores is not None:
        data["result"] = {
            "scores": list(record.noted_scores),
            "winners": list(record.noted_winners),
            **({"places": list(record.noted_places)} if record.noted_places else {}),
        }
    if record.forfeited:
        data["forfeited"] = list(record.forfeited)
    if reached := reached_to_dict(record):
        data["reached"] = reached
    return data


def state_to_dict(state: State) -> dict[str, object]:
    """Return the state's JSON form as plain data.

    >>> from pickomino import records
    >>> records.state_to_dict(State.setup([[24], []], kept="WW"))["stacks"]
    [[24], []]
    """
    version = version_of_state(instance(state, State, "the state"))
    head = {"format": STATE_FORMAT, "version": version, "rules": rules_to_dict(state.rules)}
    return head | position_to_dict(state)


def rules_to_dict(rules: Rules | str) -> dict[str, object]:
    """Return the rules' options as plain data.

    The tiles' numbers become strings, as JSON's keys must be. An option that is newer than version
    1 of the records is left out unless it is changed. House rules are given by their names.

    >>> from pickomino import records
    >>> records.rules_to_dict(Rules(dice=2, tiles={7: 1}))
    {'dice': 2, 'tiles': {'7': 1}, 'take': 'best', ...}
    """
    options = _options_of(to_rules(rules))
    return {
        name: value.copy() if isinstance(value, dict | list) else value
        for name, value in options.items()
    }


@lru_cache(maxsize=2**7)  # A server writes the same rules into every view and at every move.
def _options_of(rules: Rules) -> dict[str, object]:
    """Return the rules' options by name as JSON data, in a cached dict that must not be changed.

    An option that is newer than version 1 of the records is left out if it has its default.
    """
    options = {
        name: to_plain_data(value)
        for name, option in OPTIONS.items()
        if (value := getattr(rules, name)) != option.default or option.since == 1
    }
    return options | {"tiles": {str(tile): worms for tile, worms in rules.tiles.items()}}


_usual_start = lru_cache(maxsize=2**7)(State.initial)


def start_to_dict(game: Game) -> dict[str, object] | None:
    """Return the game's start position as plain data, or `None` if it is the usual start."""
    usual = _usual_start(len(game.names), rules=game.start.rules)
    return None if game.start == usual else position_to_dict(game.start)


def reached_to_dict(record: Record) -> dict[str, object] | None:
    """Return the game's last position, scores and places as JSON data, to check a later replay.

    Return `None` if the game has no house rules, or has noted scores in place of turns.
    """
    if not needs_house_rule_check(record):
        return None
    state = record.game.state
    return position_to_dict(state) | {
        "scores": list(state.scores()),
        "places": list(state.places()),
    }


def position_to_dict(state: State) -> dict[str, object]:
    """Return a state's position as plain data, without its rules."""
    position = {key: to_plain_data(getattr(state, key)) for key in POSITION_KEYS}
    if state.rethrown:
        position["rethrown"] = state.rethrown
    if state.notes:
        position["notes"] = {name: to_plain_data(note) for name, note in state.notes.items()}
    return position

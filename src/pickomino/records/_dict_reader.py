"""Games and states from the plain data of the JSON form."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import attrs

from .._core.actions import Action, Throw, parse_action
from .._core.arguments import shown
from .._core.dice import Dice
from .._core.errors import PickominoError
from .._core.game import Game, new_game
from .._core.rules import CHOICES, Rules
from .._core.state import State
from ._dict_writer import GAME, POSITION, STATE
from ._failures import failure, located
from ._limits import MAX_ACTIONS, MAX_STEP_LENGTH, TOO_MANY_ACTIONS
from ._replay import Replay, check_version, read_seed, whole_number
from ._shapes import field, items, keyed, short, typed


def from_dict(data: object) -> Game:
    """The game that :func:`to_dict` describes, checked as :func:`loads` checks it."""
    record = _opened(data, GAME, ("players", "seed", "start", "history"))
    rules = _read_rules(record)
    history = field(record, "$", "history", list)
    if len(history) > MAX_ACTIONS:
        raise failure("$.history", TOO_MANY_ACTIONS)
    names = items(field(record, "$", "players", list), "$.players", str)
    start = located("$.players", new_game, names, rules=rules).state
    if record.get("start") is not None:
        start = _read_position(keyed(record["start"], "$.start", POSITION), "$.start", rules)
    seed = None
    if record.get("seed") is not None:
        seed = located("$.seed", read_seed, field(record, "$", "seed", str))
    game = located(
        "$.start", Game.from_state, start, names=names, seed=seed, manual_dice=seed is None
    )
    return _replayed(game, history)


def state_from_dict(data: object) -> State:
    """The state that :func:`state_to_dict` describes, checked as a set-up position is."""
    record = _opened(data, STATE, POSITION)
    return _read_position(record, "$", _read_rules(record))


def _opened(data: object, form: str, keys: Collection[str]) -> dict[str, object]:
    """The form and version come first, since a newer version may have other keys."""
    record = typed(data, "$", dict)
    found = field(record, "$", "format", str)
    if found != form:
        raise failure("$.format", f"expected {form!r}, not {shown(found)}")
    located("$.version", check_version, field(record, "$", "version", int))
    return keyed(record, "$", ("format", "version", "rules", *keys))


def _read_rules(record: Mapping[str, object]) -> Rules:
    given = keyed(record.get("rules", {}), "$.rules", attrs.fields_dict(Rules))
    options: dict[str, Any] = {}
    for option in given:
        if option in CHOICES:
            options[option] = field(given, "$.rules", option, type(CHOICES[option][0]))
            located(f"$.rules.{option}", Rules, **options)
    if "dice" in given:
        options["dice"] = field(given, "$.rules", "dice", int)
    if "tiles" in given:
        options["tiles"] = _read_tiles(given["tiles"], "$.rules.tiles")
    return located("$.rules", Rules, **options)


def _read_tiles(data: object, path: str) -> dict[int, int]:
    tiles: dict[int, int] = {}
    for key, worms in keyed(data, path).items():
        tile = located(path, whole_number, key, "a tile's number")
        if tile in tiles:
            raise failure(path, f"tile {shown(tile)} is given twice")
        tiles[tile] = typed(worms, f"{path}[{shown(key)}]", int)
    return tiles


def _read_position(data: Mapping[str, object], path: str, rules: Rules) -> State:
    stacks = items(field(data, path, "stacks", list), f"{path}.stacks", list)
    return located(
        path,
        State.setup,
        [items(stack, f"{path}.stacks[{seat}]", int) for seat, stack in enumerate(stacks)],
        grill=items(field(data, path, "grill", list), f"{path}.grill", int),
        player=field(data, path, "player", int),
        kept=_read_dice(data, path, "kept"),
        thrown=_read_dice(data, path, "thrown"),
        rolling=field(data, path, "rolling", bool),
        rules=rules,
    )


def _read_dice(data: Mapping[str, object], path: str, key: str) -> Dice:
    return located(f"{path}.{key}", Dice, short(field(data, path, key, str), f"{path}.{key}"))


def _replayed(game: Game, history: list[object]) -> Game:
    replay, seeded = Replay(game), game.seed is not None
    for index, text in enumerate(history):
        if type(text) is not str or len(text) > MAX_STEP_LENGTH:
            path = f"$.history[{index}]"
            text = short(typed(text, path, str), path)
        try:
            action = _action(text)
            if seeded and replay.awaits_throw and type(action) is not Throw:
                raise PickominoError("the roll before this action lacks its throw")
            replay.play(action)
        except PickominoError as error:
            raise failure(f"$.history[{index}]", error) from None
    if seeded and replay.awaits_throw:
        raise failure("$.history", "the last roll lacks its throw; the record may be cut off")
    return replay.game


@lru_cache(maxsize=2**15)
def _action(text: str) -> Action:
    return parse_action(text)

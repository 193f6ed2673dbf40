"""Reading games, states and rules from the plain data of the JSON form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from ..._core.support.arguments import shown
from ..._core.values.actions import Action, Throw, parse_action
from ..._core.values.dice import Dice
from ..._core.values.errors import ParseError, PickominoError
from ..._core.values.game import Game, new_game
from ..._core.values.house_rule import HouseRule, find_house_rule, house_rules_by_name
from ..._core.values.notes import Notes, to_notes
from ..._core.values.rules import CHOICES, OPTIONS, Rules
from ..._core.values.state import State
from ..._core.words.settings import whole_number
from .._errors import call_at, parse_error_at
from .._house_rule_check import blame_house_rules, check_reached
from .._limits import MAX_ACTIONS, MAX_STEP_LENGTH, TOO_MANY_ACTIONS
from .._replay import Replay, read_seed
from .._versions import (
    LATEST_VERSION,
    VERSION_WITH_CHECK,
    VERSION_WITH_FORFEITS,
    VERSION_WITH_NOTES,
    VERSION_WITH_PLACES,
    VERSION_WITH_RESULTS,
    VERSION_WITH_RETHROWS,
    check_version,
)
from .plain_data import (
    GAME_FORMAT,
    POSITION_KEYS,
    STATE_FORMAT,
    expect_field,
    expect_items,
    expect_object,
    expect_short,
    expect_type,
)

_T = TypeVar("_T")

# Each key with the first version that has it.
_GAME_KEYS = {
    **dict.fromkeys(("players", "seed", "start", "history"), 1),
    **dict.fromkeys(("optional_dice", "tags", "comments"), 2),
    "result": VERSION_WITH_RESULTS,
    "forfeited": VERSION_WITH_FORFEITS,
    "reached": VERSION_WITH_CHECK,
}
_RESULT_KEYS = {
    **dict.fromkeys(("scores", "winners", "resigned"), VERSION_WITH_RESULTS),
    "places": VERSION_WITH_PLACES,
}
_POSITION_KEYS = {
    **dict.fromkeys(POSITION_KEYS, 1),
    "notes": VERSION_WITH_NOTES,
    "rethrown": VERSION_WITH_RETHROWS,
}
_OPTION_KEYS = {name: option.since for name, option in OPTIONS.items()}


def read_game_and_fields(
    data: object, house_rules: Iterable[HouseRule]
) -> tuple[Game, dict[str, dict[str, Any]]]:
    """Replay a parsed JSON record, and return its game and the other arguments for its `Record`.

    Those are grouped by their path in the JSON, as in `{"$.tags": {"tags": ...}}`, so that an error
    can name it. `house_rules` are those that the record may name.
    """
    known = house_rules_by_name(house_rules)
    record, version = _read_object_and_version(data, GAME_FORMAT, _GAME_KEYS)
    rules = _read_rules(record.get("rules", {}), "$.rules", version, known)
    fields: dict[str, dict[str, Any]] = {}
    if tags := expect_strings_by_key(record.get("tags", {}), "$.tags"):
        fields["$.tags"] = {"tags": tags}
    if comments := expect_strings_by_key(record.get("comments", {}), "$.comments"):
        fields["$.comments"] = {"comments": _with_number_keys(comments, "$.comments", "turn")}
    if seats := expect_type(record.get("forfeited", []), "$.forfeited", list):
        fields["$.forfeited"] = {"forfeited": expect_items(seats, "$.forfeited", int)}
    if "result" in record:
        fields["$.result"] = _read_result(record["result"], "$.result", version)
    return _read_game(record, rules, version), fields


def _read_result(data: object, path: str, version: int) -> dict[str, Any]:
    """Return the arguments of `Record` that the JSON object `result` gives."""
    if "resigned" in expect_type(data, path, dict):
        return {
            "resigned": expect_field(expect_object(data, path, ["resigned"]), path, "resigned", int)
        }
    given = {"winners": []} | expect_object(data, path, _keys_of_version(version, _RESULT_KEYS))
    return {
        f"noted_{key}": expect_items(expect_field(given, path, key, list), f"{path}.{key}", int)
        for key in ("scores", *given)
    }


def _read_game(record: Mapping[str, object], rules: Rules, version: int) -> Game:
    """Set up the game that a record's JSON describes, and return it with its history replayed."""
    history = expect_field(record, "$", "history", list)
    if len(history) > MAX_ACTIONS:
        raise parse_error_at("$.history", TOO_MANY_ACTIONS)
    names = expect_items(expect_field(record, "$", "players", list), "$.players", str)
    start = call_at("$.players", new_game, names, rules=rules).state
    if record.get("start") is not None:
        position = expect_object(
            record["start"], "$.start", _keys_of_version(version, _POSITION_KEYS)
        )
        start = _read_position(position, "$.start", rules)
    seed = None
    if record.get("seed") is not None:
        seed = call_at("$.seed", read_seed, expect_field(record, "$", "seed", str))
    optional_dice = expect_type(record.get("optional_dice", False), "$.optional_dice", bool)
    game = call_at(
        "$.optional_dice" if optional_dice and seed is not None else "$.start",
        Game.from_state,
        start,
        names=names,
        seed=seed,
        manual_dice=seed is None,
        optional_dice=optional_dice,
    )
    reached = _read_reached(record["reached"], "$.reached") if "reached" in record else None
    return _replay_and_check(game, history, reached)


def _read_reached(data: object, path: str) -> dict[str, Any]:
    """Return the position, `scores` and `places` in the JSON object `reached`."""
    given = expect_object(data, path, [*_POSITION_KEYS, "scores", "places"])
    return _read_setup_arguments(given, path) | {
        key: expect_items(expect_field(given, path, key, list), f"{path}.{key}", int)
        for key in ("scores", "places")
    }


def state_from_dict(data: object, *, house_rules: Iterable[HouseRule] = ()) -> State:
    """Return the state in a dict from :func:`state_to_dict`, and refuse an impossible position.

    >>> from pickomino import records
    >>> records.state_from_dict(records.state_to_dict(State.initial(2))) == State.initial(2)
    True

    :param house_rules: the house rules that the state may name.
    """
    known = house_rules_by_name(house_rules)
    record, version = _read_object_and_version(data, STATE_FORMAT, _POSITION_KEYS)
    rules = _read_rules(record.get("rules", {}), "$.rules", version, known)
    return _read_position(record, "$", rules)


def rules_from_dict(data: object, *, house_rules: Iterable[HouseRule] = ()) -> Rules:
    """Return the rules in a dict of options by name. A missing option is the standard one.

    >>> from pickomino import records
    >>> records.rules_from_dict({"steal": "never"})
    Rules(steal='never')

    :param house_rules: the house rules that the data may name.
    """
    return _read_rules(data, "$", LATEST_VERSION, house_rules_by_name(house_rules))


def _read_object_and_version(
    data: object, form: str, keys: Mapping[str, int]
) -> tuple[dict[str, object], int]:
    """Return parsed JSON as a dict, with its version, or raise `ParseError` if it is malformed.

    Its "format" must equal `form`. `keys` maps each key that it may have, beside "format",
    "version" and "rules", to the first version that allows it.
    """
    # The format and version are checked first, since a newer version may have other keys.
    record = expect_type(data, "$", dict)
    found = expect_field(record, "$", "format", str)
    if found != form:
        raise parse_error_at("$.format", f"expected {form!r}, not {shown(found)}")
    call_at("$.version", check_version, version := expect_field(record, "$", "version", int))
    return expect_object(
        record, "$", ("format", "version", "rules", *_keys_of_version(version, keys))
    ), version


def _keys_of_version(version: int, first_versions: Mapping[str, int]) -> list[str]:
    """Return the keys that this version has, given the first version that has each."""
    return [key for key, first in first_versions.items() if first <= version]


def _read_rules(data: object, path: str, version: int, known: Mapping[str, HouseRule]) -> Rules:
    """Return the rules in a JSON object, which may name the `known` house rules."""
    given = expect_object(data, path, _keys_of_version(version, _OPTION_KEYS))
    options: dict[str, Any] = {}
    for option in given:
        if option in CHOICES:
            options[option] = value = expect_field(
                given, path, option, type(OPTIONS[option].default)
            )
            if value not in CHOICES[option]:
                call_at(f"{path}.{option}", Rules, **options)
    if "dice" in given:
        options["dice"] = expect_field(given, path, "dice", int)
    if "tiles" in given:
        at = f"{path}.tiles"
        worms = {
            k: expect_type(v, f"{at}[{shown(k)}]", int)
            for k, v in expect_object(given["tiles"], at).items()
        }
        options["tiles"] = _with_number_keys(worms, at, "tile")
    if "house_rules" in given:
        at = f"{path}.house_rules"
        names = expect_items(expect_field(given, path, "house_rules", list), at, str)
        options["house_rules"] = [call_at(at, find_house_rule, name, known) for name in names]
    return call_at(path, Rules, **options)


def expect_strings_by_key(data: object, path: str) -> dict[str, str]:
    """Return a JSON object whose values are all strings, or raise `ParseError` with the path."""
    return {
        key: expect_type(text, f"{path}[{shown(key)}]", str)
        for key, text in expect_object(data, path).items()
    }


def _with_number_keys(values: Mapping[str, _T], path: str, what: str) -> dict[int, _T]:
    """Return the mapping with its keys read as whole numbers. `what` names a key in errors."""
    numbered: dict[int, _T] = {}
    for key, value in values.items():
        number = call_at(path, whole_number, key, f"a {what}'s number")
        if number in numbered:
            raise parse_error_at(path, f"{what} {shown(number)} is given twice")
        numbered[number] = value
    return numbered


def _read_position(data: Mapping[str, object], path: str, rules: Rules) -> State:
    """Return the state that a position's JSON describes under these rules."""
    return call_at(path, State.setup, rules=rules, **_read_setup_arguments(data, path))


def _read_setup_arguments(data: Mapping[str, object], path: str) -> dict[str, Any]:
    """Return the arguments of `State.setup`, but for the rules, from a position's JSON."""
    stacks = expect_items(expect_field(data, path, "stacks", list), f"{path}.stacks", list)
    return {
        "stacks": [
            expect_items(stack, f"{path}.stacks[{seat}]", int) for seat, stack in enumerate(stacks)
        ],
        "grill": expect_items(expect_field(data, path, "grill", list), f"{path}.grill", int),
        "player": expect_field(data, path, "player", int),
        "kept": _read_dice(data, path, "kept"),
        "thrown": _read_dice(data, path, "thrown"),
        "rolling": expect_field(data, path, "rolling", bool),
        "notes": read_notes(data.get("notes", {}), f"{path}.notes"),
        "rethrown": expect_type(data.get("rethrown", 0), f"{path}.rethrown", int),
    }


def read_notes(data: object, path: str) -> Notes:
    """Return house rules' notes from their JSON object, with tuples for its lists."""
    given: dict[str, Any] = expect_object(data, path)
    try:
        return to_notes({k: tuple(v) if isinstance(v, list) else v for k, v in given.items()})
    except (TypeError, PickominoError) as error:
        raise parse_error_at(path, str(error)) from None


def _read_dice(data: Mapping[str, object], path: str, key: str) -> Dice:
    return call_at(
        f"{path}.{key}", Dice, expect_short(expect_field(data, path, key, str), f"{path}.{key}")
    )


def _replay_and_check(game: Game, history: list[object], reached: dict[str, Any] | None) -> Game:
    """Return the game after the actions in a JSON record's `history`, or raise `ParseError`.

    `reached`, if given, has the saved last position, scores and places, which the replay must
    match. An error carries the game as far as it got.
    """
    replay = Replay(game)
    try:
        _play_history(replay, history)
        if reached:
            call_at("$.reached", check_reached, replay.game, reached)
    except ParseError as error:
        if reached:
            blame_house_rules(error, game)
        error.game = replay.game
        raise
    return replay.game


def _play_history(replay: Replay, history: list[object]) -> None:
    """Play each action of a JSON history, and give any error the path of its action."""
    seeded = replay.game.seed is not None
    for index, text in enumerate(history):
        if type(text) is not str or len(text) > MAX_STEP_LENGTH:
            path = f"$.history[{index}]"
            text = expect_short(expect_type(text, path, str), path)
        try:
            action = _parse_action_cached(text)
            if seeded and replay.awaits_throw and type(action) is not Throw:
                raise PickominoError("the roll before this action lacks its throw")
            replay.play(action)
        except PickominoError as error:
            raise parse_error_at(f"$.history[{index}]", error) from None
    if seeded and replay.awaits_throw:
        raise parse_error_at(
            "$.history", "the last roll lacks its throw; the record may be cut off"
        )


@lru_cache(maxsize=2**15)
def _parse_action_cached(text: str) -> Action:
    return parse_action(text)

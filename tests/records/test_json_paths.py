"""Each value of each JSON form is spoilt in turn, and the fault must name that value's path."""

import json
from functools import partial, reduce
from operator import getitem

import pytest

import pickomino as pk
from pickomino import records

from helpers import refused
from helpers.house import house_rule

RULE = house_rule("plain")
RULES = {"dice": 8, "tiles": {"21": 1, "22": 1}, "take": "best", "house_rules": ["plain"]}
POSITION = {
    "grill": [21],
    "stacks": [[], [22]],
    "player": 1,
    "kept": "W",
    "thrown": "",
    "rolling": False,
    "notes": {},
    "rethrown": 0,
}
HEAD = {"format": "pickomino-game", "version": 4, "players": ["Ann", "Bob"], "history": []}
PLAYED = HEAD | {
    "rules": RULES,
    "start": POSITION,
    "history": ["roll"],
    "optional_dice": False,
    "tags": {"site": "Ulm"},
    "comments": {"0": "Rain"},
    "result": {"resigned": 1},
    "reached": POSITION | {"rolling": True, "scores": [0, 1], "places": [2, 1]},
}
NOTED = HEAD | {
    "players": ["Ann", "Bob", "Cy"],
    "seed": "42",
    "forfeited": [2],
    "result": {"scores": [8, 8, 3], "winners": [1], "places": [2, 1, 3]},
}
STATE = {"format": "pickomino-state", "version": 4, "rules": RULES, **POSITION}
MOVES = [
    {"tile": 21, "source": 0, "target": "face_down"},
    {"tile": 22, "source": "grill", "target": 1},
]
RULED = {
    "type": "ruled",
    "player": 0,
    "rule": "plain",
    "moves": MOVES,
    "gains": [-1, 1],
    "next_player": 1,
    "skipped": [2],
    "sentence": "A long sentence" + ", and so on" * 10,
}
STATUS = {"type": "status_changed", "player": 0, "rule": "plain", "seat": 1, "old": "a", "new": "b"}
KEPT = {"type": "kept", "player": 0, "face": "W", "count": 2}
STOLE = {"type": "stole", "player": 0, "tile": 24, "victim": 1}
OVER = {"type": "game_over", "scores": [1, 2, 3, 4, 5, 6, 7], "winners": [6]}
ROLLED = {"type": "rolled", "player": 0, "dice": "12W"}
BUSTED = {"type": "busted", "player": 0, "reason": "no_worm"}
EVENTS = [RULED, STATUS, KEPT, STOLE, OVER, ROLLED, BUSTED]

each_form = pytest.mark.parametrize(
    ("read", "data"),
    [
        pytest.param(partial(records.from_dict, house_rules=[RULE]), PLAYED, id="played"),
        pytest.param(records.Record.from_dict, NOTED, id="noted"),
        pytest.param(partial(records.state_from_dict, house_rules=[RULE]), STATE, id="state"),
        pytest.param(partial(records.rules_from_dict, house_rules=[RULE]), RULES, id="rules"),
        *(pytest.param(records.event_from_dict, each, id=each["type"]) for each in EVENTS),
    ],
)
KINDS = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}
FREE_KEYS = ("tiles", "tags", "comments", "notes")
OPTIONAL = {
    *("rules", "seed", "start", "optional_dice", "tags", "comments", "result", "forfeited"),
    *("reached", "notes", "rethrown", "resigned", "tiles", "take", "house_rules", "moves"),
    *("gains", "next_player", "skipped", "sentence", "seat", "old", "new", "source", "target"),
}
NO_PLACE = "a tile's place is a seat, 'grill' or 'face_down'"


def values_in(value, keys=(), path="$"):
    """Yield a value and all that it holds, each with the keys that lead to it and its path."""
    yield value, keys, path
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from values_in(item, (*keys, index), f"{path}[{index}]")
    elif isinstance(value, dict):
        for key, item in value.items():
            step = f"[{key!r}]" if path.endswith(FREE_KEYS) else f".{key}"
            yield from values_in(item, (*keys, key), path + step)


def changed(data, keys, value):
    holder = json.loads(json.dumps([data]))
    *above, last = (0, *keys)
    reduce(getitem, above, holder)[last] = value
    return holder[0]


def fault_of(read, data):
    with pytest.raises(pk.ParseError) as caught:
        read(data)
    return str(caught.value)


@each_form
def test_a_value_of_another_type(read, data):
    read(data)
    for value, keys, path in values_in(data):
        is_a_place = path.endswith(("source", "target"))
        cause = NO_PLACE if is_a_place else f"expected {KINDS[type(value)]}"
        for wrong in (1.5, 1 if isinstance(value, bool) else True):
            fault, _, _hint = fault_of(read, changed(data, keys, wrong)).partition("; ")
            assert fault == f"{path}: {cause}"


@each_form
def test_an_unknown_key(read, data):
    for value, keys, path in values_in(data):
        if isinstance(value, dict) and not path.endswith(FREE_KEYS):
            fault = fault_of(read, changed(data, keys, value | {"zzz": 1}))
            assert fault.startswith(f"{path}: unknown key 'zzz': choose from ")
            assert set(value) <= set(fault.partition("choose from ")[2].split(", "))


@each_form
def test_a_missing_key(read, data):
    for value, keys, path in values_in(data):
        if not isinstance(value, dict) or path.endswith(FREE_KEYS) or value is RULES:
            continue
        optional = OPTIONAL | ({"winners", "places"} if path == "$.result" else set())
        for key in value.keys() - optional:
            rest = {each: value[each] for each in value if each != key}
            fault = fault_of(read, changed(data, keys, rest))
            assert fault == f"{path}: the key {key!r} is missing"


def test_a_repeated_key():
    load = partial(records.loads, house_rules=[RULE])
    for value, keys, path in values_in(PLAYED):
        if isinstance(value, dict) and value:
            key = next(iter(value))
            twice = json.dumps({key: value[key]})[:-1] + ", " + json.dumps(value)[1:]
            text = json.dumps(changed(PLAYED, keys, "here")).replace('"here"', twice)
            assert fault_of(load, text) == f"{path}: the key {key!r} is given twice"


@pytest.mark.parametrize(
    ("data", "keys", "value", "path"),
    [
        (PLAYED, ("rules", "house_rules", 0), "other", "$.rules.house_rules"),
        (PLAYED, ("start", "kept"), "7", "$.start.kept"),
        (PLAYED, ("start", "thrown"), "7", "$.start.thrown"),
        (PLAYED, ("start", "player"), 2, "$.start"),
        (PLAYED, ("start", "notes"), {"plain": 1.5}, "$.start.notes"),
        (PLAYED, ("reached", "kept"), "7", "$.reached.kept"),
        (PLAYED, ("reached", "scores"), [1, 1], "$.reached"),
        (PLAYED, ("comments",), {"first": "Rain"}, "$.comments"),
        (PLAYED, ("comments",), {"9": "Rain"}, "$.comments"),
        (PLAYED, ("tags", "site"), "\ud800", "$.tags"),
        (PLAYED, ("result", "resigned"), 2, "$.result"),
        (NOTED, ("result", "scores"), [8], "$.result"),
        (NOTED, ("forfeited",), [3], "$.forfeited"),
        (NOTED, ("optional_dice",), True, "$.optional_dice"),
    ],
)
def test_an_impossible_value_in_a_game(data, keys, value, path):
    read = partial(records.Record.from_dict, house_rules=[RULE])
    place, _, cause = fault_of(read, changed(data, keys, value)).partition(": ")
    assert (place, cause in ("", "None")) == (path, False)


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event["type"])
def test_an_event_comes_back_as_it_was_given_without_its_text(event):
    assert records.event_to_dict(records.event_from_dict(event | {"text": "Anything"})) == event


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: event["type"])
def test_each_number_in_an_event_has_its_range(event):
    for _, keys, path in values_in(event):
        if path.endswith(("player", "victim", "seat", "source", "target", "ed[0]", "winners[0]")):
            what, low, high = "a seat", 0, 6
        elif path.endswith("tile"):
            what, low, high = "a tile", 1, 60
        elif path.endswith("count"):
            what, low, high = "the count", 1, 12
        else:
            continue
        for number in (low, high):
            data = changed(event, keys, number)
            assert records.event_to_dict(records.event_from_dict(data)) == data
        for number in (low - 1, high + 1):
            cause = f"{what} must be from {low} to {high}, not {number}"
            with refused(pk.ParseError, f"{path.removesuffix('[0]')}: {cause}"):
                records.event_from_dict(changed(event, keys, number))


NO_WINNERS = "$.winners: the winners must be one or more of the seats with a score"


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (KEPT | {"type": "kep"}, "$.type: there is no event 'kep': did you mean 'kept'?"),
        (OVER | {"winners": []}, NO_WINNERS),
        (OVER | {"scores": [1, 2], "winners": [0, 2]}, NO_WINNERS),
        (STATUS | {"rule": "a b"}, "$.rule: 'a b' cannot be the name of a house rule"),
        (STATUS | {"old": "a\nb"}, "$.old: 'a\\nb' holds a control character"),
        (ROLLED | {"dice": "1" * 101}, f"$.dice: '{'1' * 30}'... is over 100 characters long"),
        (
            BUSTED | {"reason": "no_wrm"},
            "$.reason: there is no reason 'no_wrm': did you mean 'no_worm'?",
        ),
        (RULED | {"moves": [{"tile": 21, "source": 0}]}, f"$.moves[0].target: {NO_PLACE}"),
    ],
)
def test_an_impossible_event(event, message):
    with refused(pk.ParseError, message):
        records.event_from_dict(event)

import json
from unittest.mock import Mock

import pytest

import pickomino as pk
from pickomino import records

from helpers import refused

GOOD = records.to_dict(pk.new_game(["Ann", "Bob"], seed=42).apply(pk.Roll()).apply(pk.Keep(5)))
START = {"grill": [21], "stacks": [[], []], "player": 0, "kept": "", "thrown": "", "rolling": False}
STATE = {"format": "pickomino-state", "version": 1, **START}
READS = "$.version: this release reads versions 1 to 4, not"
NO_FACE = "'7' is not a face: use 1 to 5, or W for the worm"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"format": "pickomino-state"},
            "$.format: expected 'pickomino-game', not 'pickomino-state'",
        ),
        ({"version": 999, "new": 1}, f"{READS} version 999; upgrade pickomino"),
        ({"version": 1000}, f"{READS} that version; upgrade pickomino"),
        ({"version": 0}, f"{READS} version 0"),
        ({"version": -1}, f"{READS} that version"),
        ({"version": True}, "$.version: expected a whole number"),
        ({"version": 1.0}, "$.version: expected a whole number"),
        ({"format": 1}, "$.format: expected a string"),
        ({"histroy": []}, "$: unknown key 'histroy': did you mean 'history'?"),
        ({"rules": "quick"}, "$.rules: expected an object"),
        ({"rules": {"stael": 1}}, "$.rules: unknown key 'stael': did you mean 'steal'?"),
        ({"rules": {"take": "bets"}}, "$.rules.take: take cannot be 'bets': did you mean 'best'?"),
        ({"rules": {"flip_returned": 1}}, "$.rules.flip_returned: expected true or false"),
        ({"rules": {"dice": "8"}}, "$.rules.dice: expected a whole number"),
        ({"rules": {"dice": 13}}, "$.rules: dice must be from 1 to 12, not 13"),
        ({"rules": {"tiles": []}}, "$.rules.tiles: expected an object"),
        ({"rules": {"tiles": {"21": "1"}}}, "$.rules.tiles['21']: expected a whole number"),
        ({"rules": {"tiles": {"21": 1, "021": 2}}}, "$.rules.tiles: tile 21 is given twice"),
        (
            {"rules": {"tiles": {"x": 1}}},
            "$.rules.tiles: a tile's number must be a whole number, in digits alone",
        ),
        ({"players": "AB"}, "$.players: expected a list"),
        ({"players": ["A", 2]}, "$.players[1]: expected a string"),
        ({"players": ["A", "A"]}, "$.players: two players are named 'A'"),
        ({"seed": 42}, "$.seed: expected a string"),
        ({"seed": "-42"}, "$.seed: the seed must be a whole number, in digits alone"),
        ({"seed": "43"}, "$.history[1]: the throw 112445WW is not the one that the seed gives"),
        ({"start": []}, "$.start: expected an object"),
        ({"start": START | {"gril": 1}}, "$.start: unknown key 'gril': did you mean 'grill'?"),
        ({"start": {"stacks": []}}, "$.start: the key 'grill' is missing"),
        ({"start": START | {"stacks": [[], [], []]}}, "$.start: 3 players need 3 names, not 2"),
        ({"history": {}}, "$.history: expected a list"),
        ({"history": [["roll"]]}, "$.history[0]: expected a string"),
        ({"history": ["rol"]}, "$.history[0]: 'rol' is not an action: did you mean 'roll'?"),
        (
            {"history": ["roll".ljust(101)]},
            f"$.history[0]: {'roll'.ljust(30)!r}... is over 100 characters long",
        ),
        (
            {"history": ["roll", "keep 5"]},
            "$.history[1]: the roll before this action lacks its throw",
        ),
        (
            {"history": ["roll".ljust(100)]},
            "$.history: the last roll lacks its throw; the record may be cut off",
        ),
    ],
)
def test_a_bad_game(change, message):
    with refused(pk.ParseError, message):
        records.from_dict(GOOD | change)
    with refused(pk.ParseError, message):
        records.loads(json.dumps(GOOD | change))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"seed": "1"},
            "$: unknown key 'seed': choose from format, version, rules, " + ", ".join(START),
        ),
        ({"grill": 1}, "$.grill: expected a list"),
        ({"grill": [21.0]}, "$.grill[0]: expected a whole number"),
        ({"stacks": 1}, "$.stacks: expected a list"),
        ({"stacks": [[], 1]}, "$.stacks[1]: expected a list"),
        ({"stacks": [[], [None]]}, "$.stacks[1][0]: expected a whole number"),
        ({"stacks": [[], [21]]}, "$: tile 21 is on the table more than once"),
        ({"player": "0"}, "$.player: expected a whole number"),
        ({"kept": 1}, "$.kept: expected a string"),
        ({"kept": "7".ljust(100)}, f"$.kept: {NO_FACE}"),
        ({"thrown": "1" * 101}, f"$.thrown: '{'1' * 30}'... is over 100 characters long"),
        ({"rolling": 0}, "$.rolling: expected true or false"),
    ],
)
def test_a_bad_state(change, message):
    with refused(pk.ParseError, message):
        records.loads_state(json.dumps(STATE | change))


@pytest.mark.parametrize(
    ("history", "index", "reason"),
    [
        (["bust"], 0, "must_roll"),
        (["throw 112445WW"], 0, "seeded_dice"),
        (["roll", "throw 112445WW", "throw 112445WW"], 2, "seeded_dice"),
    ],
)
def test_an_illegal_action(history, index, reason):
    with pytest.raises(pk.ParseError, match=rf"^\$\.history\[{index}\]: cannot") as caught:
        records.from_dict(GOOD | {"history": history})
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "$: expected an object"),
        ([GOOD] * 2, "$: expected one game, not a list: use records.read for a file of several"),
        ({}, "$: the key 'format' is missing"),
        (GOOD | {1: 2}, "$: keys must be strings"),
    ],
)
def test_data_that_is_no_record(data, message):
    with refused(pk.ParseError, message):
        records.from_dict(data)


TEXT = json.dumps(GOOD)
BREAKS_OFF = "the JSON breaks off; the file may be cut off"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace('"seed"', '"seed": null, "seed"'), "$: the key 'seed' is given twice"),
        (TEXT.replace('"22"', '"21"'), "$.rules.tiles: the key '21' is given twice"),
        ('{\n "format":', f"line 2, column 11: {BREAKS_OFF}"),
        ('{\n "form', f"line 2, column 2: {BREAKS_OFF}"),
        ('{"a" 1}', "line 1, column 6: this is not valid JSON (Expecting ':' delimiter)"),
        ('{"a\t"}', "line 1, column 4: this is not valid JSON (Invalid control character)"),
        (TEXT.replace('"Ann"', "[" * 10 + "]" * 10), "$.players[0]: expected a string"),
        ('{"a":' + "[" * 9 + "]" * 9 + "}", "$: the key 'format' is missing"),
        ('{"a":[' + "{},[]," * 20 + "1]}", "$: the key 'format' is missing"),
        ('{"a":' + "1" * 101, "$: a number has more than 100 digits"),
        ('{"a":' + "1" * 100 + "}", "$: the key 'format' is missing"),
        ('{"a":[' + "[]," * 10_000, "$: there are more lists and objects than any record has"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_json_text(text, message):
    with refused(pk.ParseError, message):
        records.loads(text)


def test_json_too_deep_for_python_is_a_parse_error():
    """From Python 3.14 on, the size of the C stack decides whether the parser gets to the end."""
    with pytest.raises(pk.ParseError, match=r"nested more than 10 deep|the JSON breaks off"):
        records.loads('{"a":' * 9999)


def test_a_parser_that_runs_out_of_stack_names_the_depth(monkeypatch):
    monkeypatch.setattr(json, "loads", Mock(side_effect=RecursionError))
    with refused(pk.ParseError, "$: the JSON is nested more than 10 deep"):
        records.loads('{"a":' * 9999)


def test_brackets_and_digits_in_names_count_for_no_limit():
    game = pk.new_game(['"' + "[" * 99, "\\" + "{" * 99, "1" * 100])
    assert records.loads(records.dumps(game)) == game


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tags": []}, "$.tags: expected an object"),
        ({"tags": {"a": 1}}, "$.tags['a']: expected a string"),
        ({"tags": {"a": "\ud800"}}, "$.tags: a tag holds a lone surrogate, which no file can"),
        ({"comments": {"2": ""}}, "$.comments: a comment is on turn 2, but the game has 1"),
        ({"comments": {"1": "", "01": ""}}, "$.comments: turn 1 is given twice"),
        ({"comments": {"1": None}}, "$.comments['1']: expected a string"),
        ({"optional_dice": 1}, "$.optional_dice: expected true or false"),
        (
            {"optional_dice": True},
            "$.optional_dice: optional dice need manual_dice=True: a seed gives every throw",
        ),
        ({"version": 5}, f"{READS} version 5; upgrade pickomino"),
        (
            {"version": 1, "comments": {}},
            "$: unknown key 'comments': choose from format, version, rules, players, seed, start,"
            " history",
        ),
    ],
)
def test_a_bad_game_of_version_2(change, message):
    with refused(pk.ParseError, message):
        records.from_dict(GOOD | {"version": 2} | change)


TOOK = {"type": "took", "player": 0, "tile": 24}
OVER = {"type": "game_over", "scores": [1, 0], "winners": [0]}
NO_WINNER = "$.winners: the winners must be one or more of the seats with a score"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "$: expected an object"),
        (TOOK | {"type": "tok"}, "$.type: there is no event 'tok': did you mean 'took'?"),
        (TOOK | {"tiles": 1}, "$: unknown key 'tiles': did you mean 'tile'?"),
        (TOOK | {"type": "stole"}, "$: the key 'victim' is missing"),
        (TOOK | {"player": 7}, "$.player: a seat must be from 0 to 6, not 7"),
        (TOOK | {"tile": 0}, "$.tile: a tile must be from 1 to 60, not 0"),
        ({"type": "rolled", "player": 0, "dice": "7"}, f"$.dice: {NO_FACE}"),
        (
            {"type": "kept", "player": 0, "face": "W", "count": 0},
            "$.count: the count must be from 1 to 12, not 0",
        ),
        (
            {"type": "busted", "player": 0, "reason": "no_worms"},
            "$.reason: there is no reason 'no_worms': did you mean 'no_worm'?",
        ),
        (OVER | {"scores": [1, "0"]}, "$.scores[1]: expected a whole number"),
        (OVER | {"winners": []}, NO_WINNER),
        (OVER | {"winners": [2]}, NO_WINNER),
    ],
)
def test_a_bad_event(data, message):
    with refused(pk.ParseError, message):
        records.event_from_dict(data)


def test_bad_rules():
    with refused(pk.ParseError, "$.dice: expected a whole number"):
        records.rules_from_dict({"dice": "8"})

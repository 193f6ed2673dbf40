"""Version 4: seats that went while the game went on, and places that part ties."""

import io
import itertools
import json

import attrs
import jsonschema
import pytest
import write_schemas

import pickomino as pk
from pickomino import records
from pickomino.records import Record, Result
from pickomino.records._noted import noted_record

from helpers import refused
from helpers.house import EXAMPLES, under

NEW = pk.new_game(["Ann", "Bob", "Cy"], seed=1)
OPEN = records.loads(
    "players: Ann, Bob, Cy\nrules: tiles=21:1 25:2 29:3 33:4\ntake 29\ntake 25\ntake 21"
)
OVER = OPEN.apply(pk.Take(33))  # 7, 2 and 1 worms.
HOUSED = pk.new_game(NEW.names, rules=under(EXAMPLES[0]))
RESULTS = [
    (Record(OVER, forfeited=[0]), Result((7, 2, 1), (3, 1, 2), "resigned")),
    (Record(OVER, forfeited=[0, 1]), Result((7, 2, 1), (3, 2, 1), "resigned")),
    (Record(OVER, forfeited=[1, 0]), Result((7, 2, 1), (2, 3, 1), "resigned")),
    (Record(OVER, forfeited=[0, 2, 1]), Result((7, 2, 1), (3, 1, 2), "resigned")),
    (Record(OPEN, forfeited=[0]), None),
    (Record(OPEN, forfeited=[0], resigned=1), Result((3, 2, 1), (3, 2, 1), "resigned")),
    (
        Record(NEW, noted_scores=[8, 12, 8], noted_places=[3, 1, 2]),
        Result((8, 12, 8), (3, 1, 2), "noted"),
    ),
    (
        Record(NEW, noted_scores=[8, 12, 8], noted_winners=[2], forfeited=[1]),
        Result((8, 12, 8), (2, 3, 1), "resigned"),
    ),
    (
        Record(HOUSED, noted_scores=[8, 12, 8], noted_places=[1, 3, 1]),
        Result((8, 12, 8), (1, 3, 1), "noted"),
    ),
]


@pytest.mark.parametrize(("record", "result"), RESULTS)
def test_the_result_and_its_way_through_version_4(record, result):
    assert record.result == result
    data = json.loads(records.dumps(record))
    jsonschema.validate(data, json.loads((write_schemas.FOLDER / "game-v4.json").read_bytes()))
    assert Record.from_dict(data, house_rules=EXAMPLES) == record
    with pytest.raises(pk.ParseError, match="unknown key"):
        Record.from_dict(data | {"version": 3}, house_rules=EXAMPLES)


@pytest.mark.parametrize("record", [record for record, _ in RESULTS])
def test_its_way_through_the_text_form(record):
    text = records.dumps(record, format="text")
    assert text.startswith("version: 4\n")
    assert list(records.read(io.StringIO(text), house_rules=EXAMPLES)) == [record]


def test_awkward_names_forfeit_in_order():
    names = ["b", "B", 'a, "b"', "x and y", "#1", "places", "; "]
    record = Record(pk.new_game(names, seed=1), forfeited=[6, 4, 2, 5, 1, 3], resigned=0)
    assert list(records.read(io.StringIO(records.dumps(record, format="text")))) == [record]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("forfeited: Dee", "line 3, column 12: list the players who forfeited as the players line"),
        ("forfeited: Bob, Bob", "line 3, column 12: 'Bob' can give up only once"),
        ("forfeited: Bob\nresigned: Bob", "line 4, column 1: 'Bob' can give up only once"),
        ("1. take 24\nplaces: 1, 2, 3", "line 4, column 1: places go once with noted scores"),
        ("places: 1, 2, 3", "line 3, column 1: places go once with noted scores"),
        ("scores: 1, 2, 3\nplaces: 1, 2, 3", "line 4, column 1: 'Ann' must be placed behind 'Bob'"),
        ("scores: 1, 2, 3\nplaces: x", "line 4, column 1: a place must be a whole number"),
    ],
)
def test_faults_in_the_text_form(lines, message):
    with pytest.raises(pk.ParseError, match=f"^game 1, {message}"):
        list(records.read(io.StringIO(f"version: 4\nplayers: Ann, Bob, Cy\n{lines}\nend\n")))


def test_in_a_typed_game_the_new_keys_are_prose():
    (record,) = records.read(io.StringIO("places: the hall\nplayers: Ann, Bob\ntake 24"))
    assert record.tags == {"title": "places: the hall"}
    with pytest.raises(pk.ParseError, match="line 2"):
        records.loads("players: Ann, Bob\nforfeited: Bob\ntake 24")


def test_places_that_say_nothing_new_are_not_kept():
    plain = Record(NEW, noted_scores=[9, 4, 9], noted_winners=[2])
    assert attrs.evolve(plain, noted_places=[2, 3, 1]) == plain
    assert records.to_dict(plain)["version"] == 3


def test_forfeits_stay_while_the_game_goes_on():
    record = Record(OPEN, forfeited=[0], resigned=1)
    assert record.with_game(OVER) == Record(OVER, forfeited=[0])
    assert record.with_game(NEW) == Record(NEW)
    noted = Record(NEW, noted_scores=[1, 2, 3], forfeited=[2])
    assert noted.with_game(NEW.apply(pk.Roll())).forfeited == ()


def test_a_bare_game_is_not_saved_over_its_forfeits(tmp_path):
    records.save(Record(OPEN, forfeited=[0]), tmp_path / "a")
    with pytest.raises(pk.PickominoError, match="holds a result"):
        records.save(OPEN, tmp_path / "a")


SCORES = {"noted_scores": [8, 12, 8]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"forfeited": [3]}, "a seat must be from 0 to 2, not 3"),
        ({"forfeited": [1, 1]}, "'Bob' can give up only once"),
        ({"forfeited": [1], "resigned": 1}, "'Bob' can give up only once"),
        ({"noted_places": [1, 2, 3]}, "noted places need noted scores"),
        (SCORES | {"noted_places": []}, "3 players need as many places, not 0"),
        (
            SCORES | {"noted_places": [2, 1, 4]},
            "places count from 1, and skip one for each tie, as in 1, 1, 3",
        ),
        (
            SCORES | {"noted_places": [1, 1, 3]},
            "'Ann' must be placed behind 'Bob', who has more worms",
        ),
        (
            {"noted_scores": [8, 1, 8], "noted_winners": [0], "noted_places": [2, 3, 1]},
            "'Cy' must be placed behind 'Ann', who won",
        ),
        (
            SCORES | {"noted_places": [3, 1, 2], "forfeited": [2]},
            "'Cy' has resigned, and so must be placed behind 'Ann'",
        ),
        (
            SCORES | {"noted_winners": [1], "forfeited": [1]},
            "'Bob' has resigned, and so cannot be the winner",
        ),
    ],
)
def test_a_result_that_cannot_be(fields, message):
    with refused(pk.PickominoError, message):
        Record(NEW, **fields)


def test_a_house_rule_may_number_the_places_its_own_way():
    assert noted_record(HOUSED, [1, 9, 1], places=[1, 2, 1]).result.places == (1, 2, 1)
    with pytest.raises(pk.PickominoError, match="places count from 1"):
        Record(HOUSED, noted_scores=[1, 9, 1], noted_places=[1, 4, 1])


def test_the_turns_that_a_bot_played_for_a_person():
    said = "Played by a bot (expert): time ran out"
    comments = {0: said, 1: f"Not: {said}", 2: said.replace(" ", "\xa0"), 3: f"Oh\n{said}"}
    assert Record(OPEN, comments=comments).stand_in_turns == (2, 3)


def test_a_set_has_no_order_of_forfeits():
    with refused(TypeError, "the seats that forfeited must be a list, not set"):
        Record(NEW, forfeited={0, 1})


def test_any_places_in_a_table_are_kept_or_contradict_the_worms():
    orders = {
        (1, 1, 1),
        *(p for o in [(1, 2, 3), (1, 1, 3), (1, 2, 2)] for p in itertools.permutations(o)),
    }
    for scores, places in itertools.product(itertools.product(range(3), repeat=3), orders):
        resigned = noted_record(NEW, scores, places=places, resigned=True)
        assert resigned.result == Result(scores, places, "resigned")
        pairs = itertools.permutations(zip(scores, places, strict=True), 2)
        if all(a[1] < b[1] for a, b in pairs if a[0] > b[0]):
            assert noted_record(NEW, scores, places=places).result == Result(
                scores, places, "noted"
            )
        else:
            with pytest.raises(pk.PickominoError, match="who has more worms"):
                noted_record(NEW, scores, places=places)


@pytest.mark.parametrize(
    ("scores", "given", "fields"),
    [
        ([9, 4, 9], {"places": [1, 2, 1]}, {}),
        ([9, 4, 9], {"winners": [2]}, {"noted_winners": [2]}),
        ([9, 4, 9], {"places": [2, 3, 1], "winners": [2]}, {"noted_winners": [2]}),
        ([8, 12, 8], {"places": [3, 1, 2]}, {"noted_places": [3, 1, 2]}),
        ([0, 1, 3], {"places": [2, 3, 1], "resigned": True}, {"forfeited": [1]}),
        ([3, 2, 1], {"places": [3, 2, 1], "resigned": True}, {"forfeited": [0, 1]}),
    ],
)
def test_a_table_gives_the_plainest_record(scores, given, fields):
    assert noted_record(NEW, scores, **given) == Record(NEW, noted_scores=scores, **fields)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"resigned": True}, "give the places, which show who has resigned"),
        ({"places": [1, 2, 4]}, "a place must be from 1 to 3, not 4"),
        ({"places": [2, 3, 3]}, "nobody is in first place"),
        ({"places": [1, 2, 3], "winners": [1]}, "the winner 'Bob' is not in first place"),
    ],
)
def test_places_in_a_table_that_cannot_be(given, message):
    with refused(pk.PickominoError, message):
        noted_record(NEW, [5, 5, 5], **given)


@pytest.mark.parametrize(
    ("count", "expected"),
    [("1", ((1,), (1,), (1,), (1, 2))), ("many", ((), (), (), (1, 2)))],
)
def test_a_tag_says_how_many_seats_were_gone_before_the_start(count, expected):
    game = records.loads("players: Ann, Bob, Cy\n21\n22\n23")
    record = records.Record(game, tags={"forfeits_before_start": count}, forfeited=[1, 2])
    assert record.forfeited_by_turn == expected

"""Games that were played out, only noted, or resigned."""

import io
import json
from pathlib import Path

import attrs
import jsonschema
import pytest
import write_schemas
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing
from pickomino.records import Record, Result

from helpers import fewer_examples, refused
from helpers.house import EXAMPLES, under

HEAD = "players: Ann, Bob, Cy\n"
BEGUN = f"{HEAD}take 24\ntake 30\ntake 21\n"
OVER = "players: Ann, Bob\nrules: tiles=21:1\ntake 21\n"
SCHEMA = json.loads((write_schemas.FOLDER / "game-v3.json").read_bytes())
ODD_NAMES = ["Resigned", "winner", "scores", "Ann and Bob", "7", "-", "take 24", "Ort", "end", "W"]
NAMES = st.lists(
    st.sampled_from([*ODD_NAMES, "Ann", "ann", "Bob", ' Zoë, "Z" #1', "Bob resigns", "resigns"]),
    min_size=2,
    max_size=4,
    unique=True,
)


def read(text, **options):
    (record,) = records.read(io.StringIO(text), **options)
    return record


def test_a_published_final():
    """Six players scored 10, 10, 4, 0, 0 and 0, and the highest tile decided the title."""
    sheet = "players: A, B, C, D, E, F\nFinal score: A 10, B 10, C 4, D 0, E 0, F 0\n"
    assert read(sheet).result.places == (1, 1, 3, 4, 4, 4)
    assert read(f"{sheet}Winner: A").result == Result(
        (10, 10, 4, 0, 0, 0), (1, 2, 3, 4, 4, 4), "noted"
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Final score: Ann 12, Bob 7, Cy 7",
        "\nResult: cy 7 worms; BOB (7) and Ann: 12.",
        "Ann 12, Bob 7, Cy 7",
        "Round 1\nscores: 12-7-7\nend",
        "Winner: Ann!\nscores: 12 7 7\nscores: 12 7 7\nWon by Ann",
        "Endstand: Ann 12 Würmer, Bob 7 und Cy 7\nSiegerin: Ann",
        "Eindstand: Ann 12, Bob 7 en Cy 7\nWinnaar: Ann",
        "Score final : Ann 12 vers, Bob 7 et Cy 7\nVainqueur : Ann",
        "RÉSULTAT : 12, 7, 7",
    ],
)
def test_final_scores_alone(lines):
    record = read(HEAD + lines)
    assert (record.result, record.game.ply) == (Result((12, 7, 7), (1, 2, 2), "noted"), 0)


@pytest.mark.parametrize(
    "lines",
    [
        *("Bob resigns", "bob: resigned.", "4. Bob resigns", "Resigned: bob", "\nBob resigns"),
        *("Bob gibt auf", "Bob geeft op", "Bob abandonne", "[19:30] Ann: Bob hat aufgegeben"),
        "Bob resigns\nFinal score: Ann 1, Bob 3, Cy 1\nWinner: Ann\nend",
    ],
)
def test_who_resigns_is_last_and_the_others_are_as_the_table_stood(lines):
    assert read(BEGUN + lines).result == Result((1, 3, 1), (1, 3, 2), "resigned")
    assert records.loads(BEGUN + lines) == records.loads(BEGUN)


def test_an_open_game_has_none_and_a_finished_one_its_places():
    assert read(BEGUN).result is read(f"{HEAD}Score: 0 0 0").result is None
    assert read(f"{HEAD}Score: 0 0 0\n1. Ann: take 24").game.scores() == (1, 0, 0)
    assert read(OVER).result == Result((1, 0), (1, 2), "played")
    assert read(f"{HEAD}Cy resigns").result.places == (1, 1, 3)


def test_a_noted_result_has_no_game_to_load():
    record = read(f"{HEAD}scores: 1 2 3")
    for load, data in [(records.loads, records.dumps), (records.from_dict, records.to_dict)]:
        with pytest.raises(pk.ParseError, match=r"use records\.read") as caught:
            load(data(record))
        assert caught.value.describe() == "this record has final scores, but no turns"


@st.composite
def records_with_results(draw):
    names = draw(NAMES)
    seats = st.integers(0, len(names) - 1)
    if draw(st.booleans()):
        game = pk.new_game(names, manual_dice=True, optional_dice=True)
        for tile in range(21, draw(st.integers(21, 25))):
            game = game.apply(pk.Take(tile))
        return Record(game, resigned=draw(seats))
    scores = draw(st.lists(st.integers(0, 3), min_size=len(names), max_size=len(names)))
    winners = draw(st.sets(seats.filter(lambda seat: scores[seat] == max(scores))))
    game = pk.new_game(names, manual_dice=True)
    return Record(game, noted_scores=scores, noted_winners=winners, comments={0: "Rain"})


@given(st.lists(records_with_results(), min_size=1, max_size=3))
def test_results_come_back_in_either_form_as_version_3(season):
    for form in ("json", "text"):
        text = "\n".join(records.dumps(record, format=form) for record in season)
        assert list(records.read(io.StringIO(text))) == season
    assert jsonschema.Draft202012Validator(SCHEMA).is_valid(records.to_dict(season[0]))


@fewer_examples
@given(testing.games(), st.data())
def test_a_resignation_keeps_the_order_of_the_others(game, data):
    seats = range(len(game.names))
    seat = data.draw(st.sampled_from(seats))
    if game.is_terminal():
        with refused(pk.PickominoError, "the game is over, so nobody can resign"):
            Record(game, resigned=seat)
        return
    record, before = Record(game, resigned=seat), game.state.places()
    for other in set(seats) - {seat}:
        assert record.result.places[other] == before[other] - (before[seat] < before[other])
    assert record.result.places[seat] == len(seats)
    assert read(records.dumps(record, format="text")) == record


def test_house_rules_may_score_anything():
    game = pk.new_game(["Ann", "Bob"], rules=under(EXAMPLES[0]), manual_dice=True)
    record = Record(game, noted_scores=[-2, 99])
    text = records.dumps(record, format="text")
    for sheet in (text, text.replace("-2, 99", "Ann -2, Bob - 99")):
        assert read(sheet, house_rules=EXAMPLES) == record


ONCE = "give each player's score once, as in 'scores: Ann 4, Bob 3'"
STRANGER = "'Dee' is not among the players, who are 'Ann', 'Bob', 'Cy'"
RESIGNED = "'Bob' has resigned, so the game cannot go on"
NOBODY = "name the player, as in 'Winner: Ann' or 'Bob resigns'"
DIFFERS = "this says Ann 1, Bob 2, Cy 3, but the lines above give {}: correct the score or the turn"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{HEAD}scores: Ann 1, Bob 2, Dee 3", 2, STRANGER),
        (f"{HEAD}Ann 1, Bob 2", 2, f"there is no score for 'Cy': {ONCE}"),
        (f"{HEAD}scores: Ann 1, Bob 2, Cy 3, Ann 4", 2, ONCE),
        (f"{HEAD}scores: 1 2 3 4", 2, ONCE),
        (f"{HEAD}scores: 1 2 3\nWinner: Dee", 3, STRANGER),
        (f"{HEAD}scores: 1 2 3\nWinner:", 3, NOBODY),
        (f"{HEAD}scores: 1 2 3\nWinner: Bob", 3, "'Bob' cannot be the winner: 'Cy' has more worms"),
        (
            f"{HEAD}scores: 3 2 3\nWinner: Ann\nWinner: Cy",
            4,
            "by the lines above, the game is won by 'Ann'",
        ),
        (
            f"{HEAD}scores: 20 20 1",
            2,
            "the scores add up to 41, but the worms on all tiles only to 40",
        ),
        (f"{HEAD}scores: 3 2 1\nscores: 1 2 3", 3, DIFFERS.format("Ann 3, Bob 2, Cy 1")),
        (f"{HEAD}scores: 1 2 3\n1. Ann: take 24", 2, DIFFERS.format("Ann 0, Bob 0, Cy 0")),
        (f"{HEAD}scores: 1 2 3\nBob resigns", 2, DIFFERS.format("Ann 0, Bob 0, Cy 0")),
        (f"{BEGUN}Bob resigns\n4. Ann: take 22", 6, RESIGNED),
        (f"{BEGUN}Bob resigns\nAnn resigns", 6, RESIGNED),
        (f"{BEGUN}Bob resigns\nWinner: Bob", 6, "by the lines above, the game is won by 'Ann'"),
        (f"{BEGUN}Dee: resigns", 5, STRANGER),
        (f"{BEGUN}Dee resigns", 5, STRANGER),
        (f"{BEGUN}resigns", 5, NOBODY),
        (f"{BEGUN}Resigned: Ann, Bob", 5, "only one player can resign"),
        (f"{OVER}Bob resigns", 4, "the game is over, so nobody can resign"),
    ],
    ids=lambda value: value.splitlines()[-1][:25] if isinstance(value, str) else None,
)
def test_a_result_that_cannot_be(text, line, cause):
    with refused(pk.ParseError, f"game 1, line {line}, column 1: {cause}"):
        read(text)


def test_all_the_worms_can_be_won():
    assert read(f"{HEAD}scores: 40 0 0").result.scores == (40, 0, 0)


FRESH = pk.new_game(2, seed=1)


@pytest.mark.parametrize(
    ("game", "fields", "message"),
    [
        (FRESH, {"resigned": 2}, "the seat that resigned must be from 0 to 1, not 2"),
        (FRESH, {"resigned": -1}, "the seat that resigned must be from 0 to 1, not -1"),
        (FRESH, {"noted_winners": [0]}, "noted winners need noted scores"),
        (FRESH, {"noted_scores": [1]}, "2 players need as many scores, not 1"),
        (FRESH, {"noted_scores": [1, -1]}, "a score must be from 0 to 9999, not -1"),
        (
            FRESH,
            {"noted_scores": [1, 1], "noted_winners": [2]},
            "a winner's seat must be from 0 to 1, not 2",
        ),
        (
            FRESH,
            {"noted_scores": [1, 1], "resigned": 0},
            "a result is either noted or resigned, not both",
        ),
        (
            FRESH.apply(pk.Roll()),
            {"noted_scores": [1, 1]},
            "scores are noted in place of the turns, so the game must be unplayed",
        ),
    ],
)
def test_bad_fields(game, fields, message):
    with refused(pk.PickominoError, message):
        Record(game, **fields)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([], "$.result: expected an object"),
        ({}, "$.result: the key 'scores' is missing"),
        ({"resigned": 0, "scores": []}, "$.result: unknown key 'scores': choose from resigned"),
        ({"resigned": True}, "$.result.resigned: expected a whole number"),
        ({"scores": [1, "2"]}, "$.result.scores[1]: expected a whole number"),
        ({"scores": [1, 2, 3]}, "$.result: 2 players need as many scores, not 3"),
    ],
)
def test_bad_json(result, message):
    with refused(pk.ParseError, message):
        records.from_dict(records.to_dict(FRESH) | {"version": 3, "result": result})


def test_version_2_has_no_result():
    with pytest.raises(pk.ParseError, match="unknown key 'result'"):
        records.from_dict(records.to_dict(Record(FRESH, resigned=0)) | {"version": 2})


def test_version_3_files_open_for_ever_and_are_written_alike(tmp_path):
    """The files are golden: they fix version 3. Never rewrite them."""
    folder = Path(__file__).parent / "fixtures" / "v3"
    season = noted, resigned, housed = list(
        records.read(folder / "season.txt", house_rules=EXAMPLES)
    )
    assert noted.result == Result((10, 10, 4), (2, 1, 3), "noted")
    assert resigned.result == Result((1, 3), (1, 2), "resigned")
    assert housed.game.start.notes == {"safe 1": 24, "seen": ("Zoë, #1", True, None)}
    assert housed.game.state == attrs.evolve(housed.game.start, thrown="112445WW")
    state = (folder / "house.state.json").read_bytes()
    assert records.loads_state(state, house_rules=EXAMPLES) == housed.game.state
    for name in ("season.txt", "season.jsonl"):
        assert list(records.read(folder / name, house_rules=EXAMPLES)) == season
        records.write(season[:2], tmp_path / name)  # House rules are now written as version 4.
        assert (folder / name).read_bytes().startswith((tmp_path / name).read_bytes())

"""Whatever names a winner takes it from the record's result."""

import json

import pytest

import pickomino as pk
from pickomino import records

from helpers import ROOT

CLUB = ROOT / "examples" / "club.txt"


@pytest.fixture
def forfeited(command):
    """Dan has left, and the last tile gives his seat the most worms."""
    state = pk.State.setup([[36], [25], [21]], grill=[22], kept="WWWW2")
    game = pk.Game.from_state(state, names=["Dan", "Ann", "Bob"], seed=1)
    records.save(records.Record(game, forfeited=[0]), "open.json")
    records.save(records.Record(game.apply(pk.Take(22)), forfeited=[0]), "over.json")


@pytest.mark.usefixtures("forfeited")
@pytest.mark.parametrize("line", ["replay over.json", "play --resume open.json", "rule over.json"])
def test_nobody_wins_a_game_that_they_left(command, line):
    code, out, _ = command(*line.split(), stdin="22\n")
    assert (code, out.count("Ann wins with 2 worms"), "Dan did not finish" in out) == (0, 1, True)
    assert "1. Ann, 2. Bob, 3. Dan\n" in out
    assert ("Dan wins" in out, "Won by: Dan" in out) == (False, False)


@pytest.mark.usefixtures("forfeited")
def test_programs_are_told_the_same(command):
    told = json.loads(command("replay", "over.json", "--json")[1])
    assert (told["winners"], told["turns"][-1]["events"][-1]["type"]) == ([1], "took")
    assert told["outcome"] == ["Dan did not finish", "Ann wins with 2 worms"]
    assert json.loads(command("rule", "over.json", "--json")[1])["result"]["winners"] == [1]


@pytest.mark.usefixtures("forfeited")
def test_a_ruling_on_the_last_move_names_the_same_winner(command):
    out = " ".join(command("rule", "open.json", "take 22")[1].split())
    assert ("Ann wins with 2 worms" in out, "Dan wins" in out) == (True, False)
    assert "Dan has left, and can no longer win" in out


def test_noted_and_resigned_games(command):
    told = map(json.loads, command("replay", CLUB, "--json")[1].splitlines())
    assert [(each["finished"], each["scores"], each["winners"]) for each in told] == [
        (True, [12, 7, 7], [0]),
        (True, [9, 4, 9, 0], [2]),
        (True, [0, 1, 3], [2]),
    ]
    assert command("replay", CLUB, "--game", 2)[1].endswith(
        "Places: 1. bob, 2. Dee, 3. Ann, 4. Cy\nbob wins with 9 worms, on a tie-break\n"
    )
    assert command("replay", CLUB, "--game", 3)[1].endswith(
        "Final score: Cy 0, Ann 1, Dee 3\nPlaces: 1. Dee, 2. Cy, 3. Ann\n"
        "Ann gave up\nDee wins with 3 worms\n"
    )


def test_a_spreadsheet_of_results(command):
    sheet = "game,player,worms,place\n1,Ann,9,1\n1,Bob,4,3\n1,Cy,4,2\n"
    assert command("replay", "-", stdin=sheet)[1].endswith(
        "Final score: Ann 9, Bob 4, Cy 4\nPlaces: 1. Ann, 2. Cy, 3. Bob\nAnn wins with 9 worms\n"
    )
    code, _, err = command("play", "--resume", "-", stdin=sheet)
    assert (code, "but no turns" in err) == (1, True)

"""The dialogue of `pickomino play`, and where it keeps the game."""

import errno
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import records

from helpers import ROOT

SEEDED = ("play", "Ann", "greedy", "--seed", 42)
MANUAL = ("play", "Ann", "Bob", "--manual-dice")


def saved(name="pickomino-1.json"):
    return list(map(str, records.load(name).history))


@pytest.mark.parametrize("typed", ["roll\nkeep w\n", "\nW\n", " R \n6\n", "ro\nww\nquit\nroll\n"])
def test_ways_to_type_a_move(command, typed):
    code, _, err = command(*SEEDED, stdin=typed)
    assert (code, err) == (0, "Saved. To open it: pickomino play --resume pickomino-1.json\n")
    assert saved() == ["roll", "throw 112445WW", "keep W"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (b"kep 5", "did you mean 'keep'?"),
        (b"3", "shows no 3"),
        (b"45", "type just the face"),
        (b"", "choose one of: keep 1, keep 2"),
        (b"take 21", "must be kept first"),
        (b"throw 11111111", "throws its own dice"),
        (b"\xff\x1b[2J", "is not an action"),
        (b"save", "name the file"),
        (b"save nowhere/game.json", "cannot save"),
    ],
)
def test_a_slip_is_explained_and_asked_again(command, typed, cause):
    _, out, _ = command(*SEEDED, stdin=b"roll\n" + typed + b"\n5\n")
    assert cause in out
    assert "\x1b" not in out
    assert saved()[2:] == ["keep 5"]


def test_real_dice(command):
    typed = "1123\n5 1 W 3 3 W 1 2\nw\nroll\n\nhint\n123445\n4\n445W\n\ntake\n"
    _, out, _ = command(*MANUAL, stdin=typed)
    assert "the roll is of 8 dice, not 4" in out
    assert "Ann takes 23" in out
    assert records.load("pickomino-1.json").scores() == (1, 0)


def test_people_throw_for_a_bot_and_it_chooses(command):
    command("play", "greedy", "Ann", "--manual-dice", stdin="keep 1\n1112555W\n")
    assert saved() == ["roll", "throw 1112555W", "keep 5", "roll"]


def test_undo_goes_back_past_the_bots_turn(command):
    _, out, _ = command(*SEEDED, stdin="undo\nroll\n1\nbust\nundo\n")
    assert "nothing to undo" in out
    assert "greedy throws" in out
    assert saved() == ["roll", "throw 112445WW", "keep 1"]


def test_hints(command):
    assert "bust risk" not in command(*SEEDED, stdin="roll\nhelp\n")[1]
    assert "bust risk\nkeep W" in command(*SEEDED, stdin="roll\nhint\n")[1]
    assert "bust risk\nkeep W" in command(*SEEDED, "--hints", stdin="roll\n")[1]


def test_bots_alone_play_to_the_end_under_any_options(command):
    rules = ["--rules", "jesta", "--option", "dice=3", "--option", "tiles=8:1 11:2"]
    code, out, _ = command("play", "random", "random", "expert", *rules, "--save", "end.txt")
    game = records.load("end.txt")
    assert (code, game.is_terminal(), game.names) == (0, True, ("random 1", "random 2", "expert"))
    assert (game.state.rules.dice, game.state.rules.penalty_needs_worm) == (3, True)
    assert "Worms: 1 on 8, 2 on 11" in out


def test_an_endless_game_of_bots_is_given_up_and_kept(command, monkeypatch):
    monkeypatch.setattr("pickomino.cli._match._LONGEST_GAME", 50)
    code, _, err = command("play", "random", "random", "--seed", 1)
    assert (code, "have not finished" in err) == (1, True)
    assert len(saved()) > 50


@pytest.mark.parametrize("name", ["game.json", "game.txt"])
def test_a_resumed_game_goes_on_as_if_never_stopped(command, name):
    seats = ("play", "Ann", "random", "--seed", 42)
    command(*seats, stdin="roll\n1\nbust\nroll\n")
    command(*seats, stdin=f"roll\nsave {name}\n1\n")
    command("play", "--resume", name, stdin="bust\nroll\n")
    assert records.load(name) == records.load("pickomino-1.json")


def test_no_other_file_is_overwritten(command):
    typed = (ROOT / "examples" / "friday.txt").read_text()
    for name in ("friday.txt", "pickomino-1.json"):
        Path(name).write_text(typed)
    assert "already exists" in command(*SEEDED, "--save", "friday.txt")[2]
    command("play", "--resume", "friday.txt", stdin="roll\nsave friday.txt\n")
    assert Path("friday.txt").read_text() == Path("pickomino-1.json").read_text() == typed
    assert saved("pickomino-2.json")[-1] == "roll"


def test_with_no_room_on_any_disk_the_record_is_printed(command, monkeypatch):
    def full(_, path):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(records, "save", full)
    err = command(*SEEDED, stdin="roll\n")[2]
    assert "No space left" in err
    rescued = records.loads(err.splitlines()[-1])
    assert rescued == pk.new_game(["Ann", "greedy"], seed=42).apply(pk.Roll())

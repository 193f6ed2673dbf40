"""odds, rule, play and simulate take a position in the same four ways."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import records

from helpers import ROOT, output_of

LINE = "stacks=24 / 26, kept=33WWWW"
RECORD = "players: Ann, Bob\n1. take 24\n2. take 26\n3. take 30\n"
PLUGIN = ("--plugin", ROOT / "examples" / "house_rules.py")
WAYS = [
    f"--position '{LINE}'",
    "--stack 24 --stack 26 --kept WWWW33",
    "--position 'stacks=24 / 26' --kept WWWW33",
    "state.json",
    "--position state.json",
    "line.txt",
    "game.txt --turn 3 --kept WWWW33",
]


@pytest.fixture(autouse=True)
def files(command, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    state = pk.State.setup([[24], [26]], kept="WWWW33")
    Path("state.json").write_text(records.dumps_state(state))
    Path("line.txt").write_text(f"{LINE}\n")
    Path("game.txt").write_text(RECORD)


def position_of(command, *arguments, **options):
    code, out, err = command(*arguments, "--json", **options)
    assert code == 0, err
    return json.loads(out)["position"]


@pytest.mark.parametrize("way", WAYS)
def test_each_way_gives_each_command_the_same_position(command, way):
    words = shlex.split(way)
    for name, *more in (["odds"], ["rule"], ["simulate", "greedy", "--games", 1]):
        assert position_of(command, name, *words, *more) == LINE
    assert command("play", *words, "Ann", "Bob", "--save", "new.json")[0] == 0
    assert records.dumps_state(records.load("new.json").start, format="text") == LINE


def test_a_position_can_be_piped_in():
    for text in (LINE, Path("state.json").read_text()):
        out = output_of("-m", "pickomino", "rule", "-", "steal 26", stdin=text)
        assert f"Position: {LINE}\n" in out


@pytest.mark.parametrize(
    ("line", "flags", "expected"),
    [
        (f"quick, {LINE}", "--option steal=forced", f"quick, steal=forced, {LINE}"),
        (f"steal=never, {LINE}", "--option Steal=forced", f"steal=forced, {LINE}"),
        (f"steal=never, {LINE}", "--rules quick", f"quick, {LINE}"),
        (f"house_rules=fat-worms, {LINE}", "--rules standard", LINE),
        (f"house_rules=fat-worms, {LINE}", "--option house_rules=", LINE),
        (f"house_rules=one-rethrow, {LINE}, rethrown=1", "--rules standard", LINE),
        (LINE, "--option house_rules=fat-worms", f"house_rules=fat-worms, {LINE}"),
        (
            "stacks=21 / -, grill=22",  # 23 is face down, and stays so.
            "--option 'tiles=11:1 21:1 22:1 23:1'",
            "tiles=11:1 21:1 22:1 23:1, stacks=21 / -, grill=11 22",
        ),
        (
            "stacks=- / -",
            "--option dice=9 --thrown 11111111W",
            "dice=9, stacks=-/-, thrown=11111111W",
        ),
    ],
)
def test_rules_and_options_put_a_position_under_other_rules(command, line, flags, expected):
    from house_rules import HOUSE_RULES

    given = position_of(command, "rule", "--position", line, *shlex.split(flags), *PLUGIN)
    state = records.loads_state(expected, house_rules=HOUSE_RULES)
    assert given == records.dumps_state(state, format="text")


def test_a_ruling_gives_the_line_before_and_after_it(command):
    after = "stacks=24 26 / -, player=1"
    out = command("rule", "--position", LINE, "steal 26")[1]
    assert (f"\nPosition: {LINE}\n" in out, f"    Position: {after}\n" in out) == (True, True)
    (ruling,) = json.loads(command("rule", "--position", LINE, "26", "--json")[1])["rulings"]
    assert ruling["position_after"] == after
    assert position_of(command, "replay", "game.txt") == "stacks=24 30 / 26, player=1"


def test_the_players_can_be_named_without_a_file(command):
    out = command(
        "rule", "--players", "Ann, Bob,Cy", "--stack", 24, "--stack", 26, "--kept", "WWWW33"
    )[1]
    assert ("Ann steals 26 from Bob" in out, "  Cy (0 worms): -" in out) == (True, True)
    assert "> Dee (1 worm): 24" in command("odds", "state.json", "--players", "Dee,Eve")[1]


@pytest.mark.parametrize("words", [["old.json"], ["--resume", "old.json"]])
def test_play_from_a_turn_has_fresh_dice_and_leaves_the_file_alone(command, words):
    command(
        "play", "Ann", "greedy", "--seed", 42, "--save", "old.json", stdin="roll\n1\nbust\nroll\n"
    )
    before, old = Path("old.json").read_bytes(), records.load("old.json")
    code, out, _ = command("play", *words, "--turn", 3, stdin="roll\n")
    new = records.load("pickomino-1.json")
    assert (code, "Players: Ann, greedy (bot)" in out) == (0, True)
    assert (new.start, new.ply) == (list(old.turns())[2].before, 2)
    assert (new.seed not in (None, 42), Path("old.json").read_bytes()) == (True, before)


def test_without_seats_the_person_is_the_mover_and_bots_fill_the_rest(command):
    out = command("play", "--position", "stacks=- / 22 / -, player=1")[1]
    assert out.startswith("Players: expert 1 (bot), Player, expert 2 (bot)\n")


def test_simulate_from_a_position_gives_each_seats_chance_with_its_interval(command):
    """Bob leads by 15 worms, and the game ends as soon as the last tile is taken or turned."""
    Path("end.txt").write_text("players: Ann, Bob\nstart: stacks=- / 33 34 35 29, grill=21\n")
    result = json.loads(command("simulate", "end.txt", "greedy", "--games", 40, "--json")[1])
    lines = command("simulate", "end.txt", "greedy", "--games", 40)[1].splitlines()
    rows = [line.split() for line in lines if "%" in line]
    assert rows[0] == ["seat", "wins", "win", "rate", "95%", "interval"]
    for row, name, rate, (low, high) in zip(
        rows[1:], ["Ann", "Bob"], result["seat_win_rates"], result["seat_intervals"], strict=True
    ):
        assert (row[0], *row[2:]) == (name, f"{rate:.1%}", f"{low:.1%}", "to", f"{high:.1%}")
    assert result["seat_win_rates"][1] > 0.9


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("odds --position 'stacks=21 / 21'", 1, "--position: line 1"),
        ("odds --position 'stack=21 / 22'", 1, "did you mean 'stacks'?"),
        ("odds --position nowhere.json", 1, "nowhere.json: No such file"),
        ("odds --position stacks=-/- --stack 21", 2, "--stack cannot be combined with --position"),
        ("odds game.txt --position stacks=-/-", 2, "--position cannot be combined with a file"),
        ("odds state.json --turn 1", 2, "this file holds one position"),
        ("odds --position stacks=-/- --turn 1", 2, "--turn needs a record"),
        ("rule state.json --players A,B,C", 1, "has 2 players, so give as many names, not 3"),
        ("rule state.json --option 'tiles=21:1'", 1, "24"),
        ("odds state.json --forfeited 3", 1, "has only 2 players"),
        ("odds state.json --forfeited 1 --forfeited 2", 1, "one player must be left"),
        ("play state.json A B C", 1, "has 2 players, so give as many seats, not 3"),
        ("play state.json game.txt", 2, "give one file"),
        ("play --grill -", 1, "the game is over"),
        ("play --resume game.txt --kept W", 2, "--kept cannot be combined with --resume"),
        ("simulate state.json greedy greedy greedy", 1, "has 2 players"),
        ("simulate --grill -", 1, "the game is over"),
        ("simulate", 2, "name the bots, or give a position"),
    ],
)
def test_a_bad_position_gets_its_cause(command, line, code, cause):
    result = command(*shlex.split(line))
    assert (*result[:2], cause in result[2]) == (code, "", True), result[2]


@pytest.mark.parametrize("name", ["odds", "rule", "play", "simulate"])
def test_a_line_without_its_flag_is_taken_for_neither_a_file_nor_a_seat(command, name):
    code, _, err = command(name, LINE)
    assert code == 2
    assert "put --position before a position's line" in err


def test_a_record_that_ends_with_a_resignation_is_played_on_with_a_note(command):
    Path("resigned.txt").write_text(f"{RECORD}Bob resigns\n")
    code, _, err = command("odds", "resigned.txt")
    assert code == 0
    assert "'Bob' gave up in this position" in err
    assert "gave up" not in command("odds", "resigned.txt", "--turn", 2)[2]

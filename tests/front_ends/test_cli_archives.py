"""The commands that read archives: replay, stats and review; and simulate, which writes one."""

import csv
import io
import json
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import arena, records, review

from helpers import ROOT

SEASON = ROOT / "examples" / "season.txt"
FEW = "rules: tiles=21:1 22:1 25:2 29:3\n"
FINISHED = (
    f"players: Ann, Bob, Cy\n{FEW}take 21\nsteal 21\ntake 25\ntake 22\nbust\ntake 21\n\n"
    f"players: Bob, Ann\n{FEW}take 25\ntake 21\nbust\ntake 22\ntake 25\n\n"
    "players: Dee, Ann\nbust\n"
)


def test_replay_shows_tags_comments_and_the_running_score(command):
    code, out, _ = command("replay", SEASON)
    assert code == 0
    assert out.startswith("Game 1\ndate: 2026-11-06\ntitle: Club night\nTurn 1: Ann\n")
    assert "  Bob steals 24 from Ann\n  # with the last die\n  Score: Ann 0, Bob 1\n" in out
    second = command("replay", SEASON, "--game", 2)[1]
    assert out.endswith(f"Game 2\n{second}\n")
    told = list(map(json.loads, command("replay", SEASON, "--json")[1].splitlines()))
    assert [each["comments"] for each in told] == [{"2": "with the last die"}, {}]


def test_a_command_for_one_game_asks_which(command):
    assert "pick one with --game N" in command("odds", SEASON)[2]
    assert "Cy (3 worms): 30" in command("odds", SEASON, "--game", 2)[1]
    assert "has no game 3" in command("replay", SEASON, "--game", 3)[2]


@pytest.mark.parametrize("name", ["replay", "stats", "review"])
def test_a_faulty_game_costs_that_game_and_the_exit_code(command, name):
    code, out, err = command(name, "-", stdin=SEASON.read_text().replace("take 27", "take 24"))
    assert (code, "Cy" in out) == (1, True)
    assert "standard input: game 1, line 6, column 9: cannot take 24" in err


def test_an_encoding_can_be_named(command):
    data = "players: Zoë, Jürgen".encode("mac_roman")
    (warning,) = command("replay", "-", stdin=data)[2].splitlines()
    assert warning.startswith("pickomino: standard input: this is not UTF-8")
    assert warning.endswith("--encoding cp1250")
    assert "Jürgen" in command("replay", "-", "--encoding", "mac_roman", stdin=data)[1]


def test_stats(command):
    """The first game ends 1, 0, 3 worms. The second is level at 2, and Bob's 25 decides."""
    Path("a.txt").write_text(FINISHED)
    players = json.loads(command("stats", "a.txt", "--json")[1])["players"]
    assert {each.pop("name"): list(each.values()) for each in players} == {
        "Ann": [3, 2, 0, 2, 1.5, 0, 0],
        "Bob": [2, 2, 1, 2, 1, 0.4, 1],
        "Cy": [1, 1, 1, 1, 3, 0, 0],
        "Dee": [1, 0, 0, None, None, 1, 0],
    }
    lines = [line.split() for line in command("stats", "a.txt", "a.txt")[1].splitlines()]
    assert lines[1] == ["Bob", "4", "4", "2", "2.00", "1.00", "40.0%", "2"]
    assert lines[-1] == ["Dee", "2", "0", "0", "-", "-", "100.0%", "0"]


def test_players_without_tiles_share_a_place(command):
    text = "players: A, B, C\nrules: tiles=21:1\nbust\ntake 21"
    players = json.loads(command("stats", "-", "--json", stdin=text)[1])["players"]
    assert [(each["name"], each["mean_place"]) for each in players] == [
        ("B", 1),
        ("A", 2),
        ("C", 2),
    ]


def test_in_csv_text_stays_text(command):
    text = 'event: @cmd\nplayers: =1+1, "a;-b"\n1. take 24 # +1\n2. bust'
    rows = list(csv.DictReader(io.StringIO(command("stats", "-", "--csv", stdin=text)[1])))
    assert [(row["name"], row["comment"], row["event"], row["tile"]) for row in rows] == [
        ("'=1+1", "'+1", "'@cmd", "24"),
        ("a;-b", "", "'@cmd", ""),
    ]


@pytest.mark.parametrize("name", ["games.txt", "games.jsonl.gz"])
def test_simulate_saves_the_games_that_it_counts(command, name):
    line = ["simulate", "greedy", "random", "greedy", "--games", 6, "--json"]
    result = command(*line, "--save", name)[1]
    assert result == command(*line)[1]
    players = json.loads(command("stats", name, "--json")[1])["players"]
    wins = {each["name"]: each["wins"] for each in players}
    assert [wins[bot] for bot in ("greedy 1", "random", "greedy 2")] == json.loads(result)["wins"]
    assert "already exists" in command(*line, "--save", name)[2]


BLUNDER = """\
players: <b>Ann, Bob
start: stacks=- / 29 36, grill=21, kept=WWWW, thrown=1234
1. keep 1, take 21  # \x1b[2J oops
"""


def test_review_tells_the_costliest_move_and_why(command):
    code, out, _ = command("review", "-", stdin=BLUNDER)
    assert code == 0
    assert "100% |" in out
    assert "Turn 1: <b>Ann gave up" in out
    assert "  Played take 21: wins 0.0%\n  Best was roll: wins" in out
    assert r"# \x1b[2J oops" in out


def test_review_as_json_and_as_a_page(command):
    report = review.analyse(game := arena.play(pk.new_game(2, seed=1), ["greedy"] * 2))
    records.save(game, "game.json")
    told = json.loads(command("review", "game.json", "--json")[1])
    assert told["chances"] == list(map(list, report.chances))
    assert [each["luck"] for each in told["players"]] == [each.luck for each in report.players]
    assert told["costliest"][0]["loss"] == max(each.loss for each in report.decisions)
    for _ in range(2):
        assert command("review", "game.json", "--html", "page.html")[0] == 0
    assert Path("page.html").read_text("utf-8") == report.html()
    assert "is no review" in command("review", "game.json", "--html", "game.json")[2]
    assert records.load("game.json") == game


def test_review_sums_an_archive_up(command):
    Path("two.txt").write_text(f"{BLUNDER}\n{BLUNDER}", "utf-8")
    one, both = (
        json.loads(command("review", "two.txt", "--json", *more)[1])["players"][0]
        for more in (["--game", 2], [])
    )
    assert (both["games"], both["decisions"], both["error_rate"]) == (2, 4, one["error_rate"])
    command("review", "two.txt", "--html", "page.html")
    assert "&lt;b&gt;Ann" in Path("page.html").read_text()

"""The commands that read archives: replay, stats and review; and simulate, which writes one."""

import csv
import errno
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import arena, records, review

from helpers import ROOT
from helpers.signals import hear_signals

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
    assert "there is no game 3" in command("replay", SEASON, "--game", 3)[2]


@pytest.mark.parametrize("name", ["replay", "stats", "review"])
def test_a_faulty_game_costs_that_game_and_the_exit_code(command, name):
    code, out, err = command(name, "-", stdin=SEASON.read_text().replace("take 27", "take 24"))
    assert (code, "Cy" in out) == (1, True)
    assert "standard input: game 1, line 6, column 9: cannot take 24" in err


def test_an_encoding_can_be_named(command):
    data = "players: Zoë, Jürgen".encode("mac_roman")
    status, _, fault = command("replay", "-", stdin=data)
    assert (status, fault.count("\n")) == (1, 1)
    assert fault.startswith("pickomino: standard input: line 1, column 1: the file is not UTF-8")
    assert fault.endswith("(--encoding cp1252)\n")
    assert "Jürgen" in command("replay", "-", "--encoding", "mac_roman", stdin=data)[1]


def test_stats(command):
    """The first game ends 1, 0, 3 worms. The second is level at 2, and Bob's 25 decides."""
    Path("a.txt").write_text(FINISHED)
    players = json.loads(command("stats", "a.txt", "--json")[1])["players"]
    assert {each.pop("name"): list(each.values()) for each in players} == {
        "Ann": [3, 2, 0, 2, 1.5, 0, 0, 0],
        "Bob": [2, 2, 1, 2, 1, 0.4, 1, 1],
        "Cy": [1, 1, 1, 1, 3, 0, 0, 1],
        "Dee": [1, 0, 0, None, None, 1, 0, 0],
    }
    lines = [line.split() for line in command("stats", "a.txt", "a.txt")[1].splitlines()]
    assert lines[2] == ["Bob", "4", "4", "2", "2.00", "1.00", "40.0%", "2"]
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
        ("a;'-b", "", "'@cmd", ""),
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
    assert command("review", "game.json", "--html", "page.html")[0] == 0
    assert Path("page.html").read_text("utf-8") == report.html()


def test_review_sums_an_archive_up(command):
    Path("two.txt").write_text(f"{BLUNDER}\n{BLUNDER}", "utf-8")
    one, both = (
        json.loads(command("review", "two.txt", "--json", *more)[1])["players"][0]
        for more in (["--game", 2], [])
    )
    assert (both["games"], both["decisions"], both["error_rate"]) == (2, 4, one["error_rate"])
    command("review", "two.txt", "--html", "page.html")
    assert "&lt;b&gt;Ann" in Path("page.html").read_text()


CLUB = "players: Zoë, Bob, Cy\nscores: 7 12 7\n\nplayers: bob, Zoë\ntake 30\nbob resigns\n"
SLIPPED = "players: Ann, Bob\ntake 24\ntake 25\nbust\ntake 36\ntake 22"


def test_stats_with_points_and_other_spellings(command):
    points = ("--points", "5,2,1", "--points", "3 0")
    code, out, err = command("stats", "-", *points, "--same", "bob=Bob", stdin=CLUB)
    assert (code, err) == (0, "")
    assert [line.split()[:3] for line in out.splitlines()] == [
        ["player", "points", "games"],
        ["Bob", "5", "2"],
        ["Zoë", "4.5", "2"],
        ["Cy", "1.5", "1"],
    ]


def test_stats_joins_names_that_look_alike_and_warns_of_an_idle_same(command):
    code, out, err = command("stats", "-", "--same", "Bop=Bob", "--same", "CY=Cyd", stdin=CLUB)
    assert (code, [line.split()[0] for line in out.splitlines()[1:]]) == (0, ["Bob", "Zoë", "Cyd"])
    assert err == "pickomino: --same: nobody is named 'Bop'\n"


def test_results_as_csv(command):
    rows = list(csv.DictReader(io.StringIO(command("stats", "-", "--results", stdin=CLUB)[1])))
    assert [(row["name"], row["place"], row["how"]) for row in rows[3:]] == [
        ("Bob", "2", "resigned"),
        ("Zoë", "1", "resigned"),
    ]


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        ("--points 5,2,1", 1, "game 2 has 2 players, and no points"),
        ("--points 5,x", 2, "expected 2 to 7 numbers"),
        ("--points 5,nan", 2, "expected 2 to 7 numbers"),
        ("--points 1,0 --points 2,0", 2, "twice for one size"),
        ("--same bob", 2, "expected two spellings"),
        ("--same a=b --same a=c", 2, "two names for one spelling"),
        ("--csv --same a=b", 2, "--same"),
        ("--results --points 1,0", 2, "--points"),
        ("--points 1e308,1e308,0", 1, "at most 15 digits"),
        ("--out a.ods", 2, "expected a .csv, .xlsx or .html file"),
        ("--json --out a.csv", 2, "--out"),
    ],
)
def test_bad_options_of_stats(command, flags, code, cause):
    result = command("stats", "-", *flags.split(), stdin=CLUB)
    assert (result[0], cause in result[2].splitlines()[-1]) == (code, True)


def test_replay_tells_results(command):
    out = command("replay", "-", "--language", "de", stdin=CLUB)[1]
    assert out.startswith(
        "Spiel 1\nEndstand: Zoë 7, Bob 12, Cy 7\nPlätze: 1. Bob, 2. Zoë, 2. Cy\n"
        "Bob hat 12 Würmer und gewinnt\n\nSpiel 2\n"
    )
    outcome = "\n".join(list(records.read(io.StringIO(CLUB)))[1].outcome("de"))
    assert out.endswith(f"Endstand: bob 3, Zoë 0\n{outcome}\n\n")
    first = command("replay", "-", "--json", stdin=CLUB)[1].splitlines()[0]
    assert json.loads(first)["result"] == {
        "scores": [7, 12, 7],
        "places": [2, 1, 2],
        "how": "noted",
    }


def test_review_leaves_out_noted_games(command):
    players = json.loads(command("review", "-", "--json", stdin=CLUB)[1])["players"]
    assert [each["name"] for each in players] == ["bob", "Zoë"]
    assert "but no turns" in command("review", "-", "--game", 1, stdin=CLUB)[2]


def test_replay_shows_the_table_before_a_fault(command):
    code, out, err = command("replay", "-", "--language", "nl", stdin=SLIPPED)
    assert code == 1
    assert out.endswith("Omgedraaid: 36\n  Ann (0 wormen): -\n> Bob (2 wormen): 25\n")
    assert err.startswith("pickomino: standard input: regel 5, kolom 1: 36 pakken kan niet")


@pytest.mark.parametrize("name", ["rule", "odds"])
def test_a_turn_of_the_sound_part_can_be_asked_about(command, name):
    code, out, err = command(name, "-", "--turn", 4, stdin=SLIPPED)
    assert (code, "> Bob (2 worms): 25" in out, "line 5" in err) == (0, True, True)
    for flags in (["--turn", 5], []):
        assert command(name, "-", *flags, stdin=SLIPPED)[:2] == (1, "")


def test_a_review_that_cannot_be_written_leaves_the_earlier_one(command, monkeypatch):
    command("review", SEASON, "--html", "review.html")
    earlier = Path("review.html").read_bytes()

    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    assert command("review", SEASON, "--game", 1, "--html", "review.html", "--overwrite")[0] == 1
    assert [path.read_bytes() for path in Path().iterdir()] == [earlier]


@pytest.mark.subprocess
@pytest.mark.posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_simulation_that_is_ended_leaves_no_draft(tmp_path, name):
    words = "-m pickomino simulate random random --games 1000000 --save all.txt"
    line = [sys.executable, *words.split()]
    with subprocess.Popen(line, cwd=tmp_path, preexec_fn=hear_signals) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])

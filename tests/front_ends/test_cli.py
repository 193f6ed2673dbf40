"""replay, odds and simulate, and the conventions that all commands keep."""

import json
import os
import shlex
import subprocess
import sys

import pytest

import pickomino as pk
from pickomino import arena, records
from pickomino.cli._main import _COMMANDS

from helpers import ROOT, output_of, python

FRIDAY = ROOT / "examples" / "friday.txt"


def test_version():
    assert output_of("-m", "pickomino", "--version") == f"pickomino {pk.__version__}\n"


@pytest.mark.parametrize("name", ["", *_COMMANDS])
def test_help_has_examples(command, name):
    code, out, _ = command(*name.split(), "--help")
    assert code == 0
    assert f"examples:\n  pickomino {name}" in out


def test_replay_tells_the_game(command):
    code, out, err = command("replay", FRIDAY)
    assert (code, err) == (0, "")
    assert out.startswith("title: Friday night at Ann's\nTurn 1: Ann\n  Ann throws 112335WW\n")
    assert "  Bob steals 30 from Ann\n" in out
    assert out.endswith("The game is not over.\n")
    assert command("replay", "-", stdin=FRIDAY.read_text().encode("utf-16"))[1] == out


def test_replay_as_json(command):
    told = json.loads(command("replay", FRIDAY, "--json")[1])
    assert [turn["scores"] for turn in told["turns"]] == [[1, 0], [1, 0], [4, 0], [1, 3], [0, 3]]
    assert told["turns"][3]["events"][-1] == {"type": "stole", "player": 1, "tile": 30, "victim": 0}
    assert (told["finished"], told["winners"]) == (False, [])
    assert records.state_from_dict(told["state"]).stacks == ((), (30,))


def test_odds_give_the_published_figure(command):
    best = json.loads(command("odds", "--thrown", "1333445W", "--json")[1])["choices"][0]
    assert (best["action"], best["value"]) == ("keep 4", pytest.approx(1.3847052945245566))


def test_odds_for_a_given_table(command):
    out = command("odds", "--kept", "44455WW", "--stack", "29")[1]
    assert [line.split()[-3:-1] for line in out.splitlines()[-2:]] == [
        ["+3.000", "0.0%"],
        ["+0.500", "50.0%"],
    ]
    table = ["--kept", "WWW11333", "--stack", "-", "--stack", "21,26", "--grill", "22 30"]
    lines = command("odds", *table, "--objective", "lead")[1].splitlines()
    assert [line.split()[:3] for line in lines[-2:]] == [
        ["steal", "26", "+4.000"],
        ["take", "22", "+1.000"],
    ]
    assert "steal 26" not in command("odds", *table, "--option", "steal=never")[1]


def test_odds_never_recommend_a_losing_move_unremarked(command):
    behind = ["odds", "--stack", "-", "--stack", "29,36", "--grill", "21", "--kept", "WWW33"]
    assert command(*behind)[1].endswith("But take 21 loses the game. To win, roll.\n")
    first, second = json.loads(command(*behind, "--json")[1])["choices"]
    assert (first["action"], first["win_chance"], second["win_chance"] > 0) == ("take 21", 0, True)
    lines = command(*behind, "--objective", "win")[1].splitlines()
    assert (lines[-2].split()[0], lines[-2][-7:]) == ("roll", "<- best")


@pytest.mark.posix
@pytest.mark.parametrize(
    ("line", "code", "shown"),
    [
        ("odds >&-", 1, "standard output is closed"),
        ("replay - <&-", 1, "standard input is closed"),
        ("simulate greedy greedy --games 4 --jobs 2 2>&-", 0, "Games: 4"),
        ("play Ann Bob <&- 2>&-", 0, "Ann (roll)>"),
        ("replay nowhere 2>&-", 1, ""),
    ],
)
def test_a_closed_standard_stream(line, code, shown, tmp_path):
    line = f"{shlex.quote(sys.executable)} -m pickomino {line}"
    result = subprocess.run(line, shell=True, capture_output=True, text=True, cwd=tmp_path)
    output = result.stdout + result.stderr
    assert (result.returncode, shown in output, "Traceback" in output) == (code, True, False)
    assert bool(output) == bool(shown)


def test_odds_for_a_record(command):
    assert "> Bob (3 worms): 30" in command("odds", FRIDAY)[1]
    assert "steal 30" in command("odds", FRIDAY, "--turn", 4, "--kept", "555WWW")[1]


def test_simulate_does_not_depend_on_jobs(command):
    arguments = ["simulate", "greedy", "random", "greedy", "--games", 30, "--seed", 3, "--json"]
    code, out, err = command(*arguments, "--rules", "quick")
    assert (code, err) == (0, "")
    result = arena.tournament(["greedy", "random", "greedy"], games=30, seed=3, rules="quick")
    assert json.loads(out)["mean_scores"] == list(result.mean_scores)
    assert output_of("-m", "pickomino", *arguments, "--rules", "quick", "--jobs", 2) == out
    assert "95% interval" in command(*arguments[:-1])[1]


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("", 2, "COMMAND"),
        ("replay nowhere.txt", 1, "nowhere.txt: No such file"),
        ("replay '\x1b[2J'", 1, r"\x1b[2J: "),
        ("replay a '\x1b[2J'", 2, r"\x1b[2J"),
        ("replay .", 1, ".: "),
        ("replay -", 1, "standard input: the record is empty"),
        ("odds --kept 7", 1, "'7' is not a face"),
        ("odds --kept WW44 --thrown 445", 1, "the throw has 3 dice, but 4 are not kept"),
        ("odds --stack 2x", 2, "expected tiles"),
        ("odds --stack 21 --stack 21", 1, "more than once"),
        ("odds --grill -", 1, "the game is over"),
        ("odds --turn 1", 2, "--turn needs a record"),
        ("odds FRIDAY --turn 9", 1, "the record goes up to turn 6"),
        ("odds FRIDAY --stack 21", 2, "--stack cannot be combined with a record"),
        ("odds --option steel=never", 1, "did you mean 'steal'?"),
        ("odds --option dice=5", 1, "give tiles too"),
        ("simulate greedy", 1, "from 2 to 7"),
        ("simulate greedy expret", 1, "did you mean 'expert'?"),
        ("simulate greedy greedy --jobs 0", 2, "from 1 up"),
        ("simulate greedy greedy --seed x", 2, "from 0 up"),
        ("play Ann Ann", 1, "two players are named 'Ann'"),
        ("play Ann '\x1b[2J'", 1, "control character"),
        ("play --seed 1 --manual-dice", 2, "not allowed with"),
        ("play --resume FRIDAY --seed 0", 2, "--seed cannot be combined with --resume"),
        ("play Ann Bob --resume FRIDAY", 2, "takes the seats from the record"),
        ("play --save nowhere/game.json", 1, "No such file"),
        ("odds --option '#' --option steal=bogus", 1, "expected a setting"),
        ("odds --option 'steal=never # x'", 1, "steal cannot be"),
        ("odds --option tiles=21:1,22:2", 1, "separate its tiles with spaces"),
        ("simulate greedy greedy --games 1000000000000", 2, "up to 999,999,999,999"),
        ("play --save ''", 2, "expected a file's name"),
        ("play Bob 'bob '", 1, "too alike"),
        ("play Ann Bob --person Cy", 1, "no seat is named 'Cy'"),
        ("play --score-sheet", 2, "needs the players' names"),
        ("play A B --score-sheet --seed 1", 2, "not allowed with"),
        ("rule tkae 25", 1, "did you mean 'take'?"),
        ("rule nowhere.txt roll", 1, "No such file"),
        ("rule roll --jsno", 2, "unrecognized arguments"),
        ("replay FRIDAY --encoding latin-99", 1, "no text encoding"),
        ("serve --think-limit 0", 1, "must be seconds"),
        ("play --save -", 1, "not to standard output"),
    ],
)
def test_bad_input_gets_its_cause_on_stderr(command, line, code, cause):
    result = command(*[FRIDAY if word == "FRIDAY" else word for word in shlex.split(line)])
    assert result[:2] == (code, "")
    assert cause in result[2]
    assert "\x1b" not in result[2]


def test_names_are_never_markup(command):
    names = ["[bold red]Ann[/]", ":smile: [/nope] \\"]
    records.save(arena.play(pk.new_game(names, seed=1), ["greedy"] * 2), "game.json")
    for out in (command("replay", "game.json")[1], command("play", *names, stdin="\n")[1]):
        assert all(f"{name} (" in out for name in names)
        assert "\x1b" not in out


def test_a_name_that_the_terminal_cannot_show():
    record = 'players: "\\u{87f2}", Bob'
    out = output_of("-m", "pickomino", "replay", "-", stdin=record, PYTHONIOENCODING="ascii")
    assert r"\u87f2" in out


@pytest.mark.parametrize(
    "arguments",
    [["replay", FRIDAY], ["replay", FRIDAY, "--json"], ["play", "greedy", "greedy"], ["--help"]],
)
def test_a_closed_pipe_ends_quietly(arguments, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "pickomino", *arguments]
    result = subprocess.run(line, stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path, timeout=60)
    os.close(writer)
    assert (result.stderr, list(tmp_path.iterdir())) == (b"", [])


@pytest.mark.parametrize(("missing", "extra"), [("rich", "cli"), ("numpy", "ai")])
def test_without_the_extra_it_says_what_to_install(missing, extra):
    program = f"import runpy, sys; sys.modules[{missing!r}] = None; runpy.run_module('pickomino', run_name='__main__')"  # noqa: E501
    result = python("-c", program, "odds")
    assert result.returncode == 1
    assert f'pip install "pickomino[{extra}]"' in result.stderr
    assert "Traceback" not in result.stderr

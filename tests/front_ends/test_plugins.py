"""--plugin, on every command."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from pickomino import cli

FAT_PLUGIN = ("--plugin", "fat.py")
FAT = (*FAT_PLUGIN, "--option", "house_rules=fat-worms")
MINE = """
import pickomino as pk
from pickomino import bots

def rule(its_name, **methods):
    return type("Rule", (pk.HouseRule,), {"name": its_name, "text": "So.", **methods})()

HOUSE_RULES = [
    rule("plus-two", total=lambda self, state, usual: usual + 2),
    rule("bad-end", after=lambda self, state, ending, usual: 1 / 0),
    rule("bad-score", scores=lambda self, state, usual: 1 / 0 if state.player else usual),
]
BOTS = {
    **bots.BOTS,
    "twin": lambda state, rng: bots.greedy(state, rng),
    "broken": lambda state, rng: {}["oops"],
    "cheat": lambda state, rng: pk.Take(36),
    "mute": lambda state, rng: None,
}
print("loaded")
"""


@pytest.fixture(autouse=True)
def mine(command, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("mine.py").write_text(MINE)
    Path("fat.py").write_text("from helpers.house import FatWorms\nHOUSE_RULES = [FatWorms()]")


@pytest.mark.parametrize("name", cli._main._COMMANDS)
def test_every_command_takes_it(command, name):
    assert "--plugin MODULE" in command(name, "--help")[1]


def test_rules_of_several_plugins_are_in_force_in_the_order_asked_for(command):
    plugins = (*FAT_PLUGIN, "--plugin", "mine.py", "--plugin", "./mine.py")
    options = ("--option", "house_rules=plus-two", "--option", "house_rules=fat-worms")
    code, out, err = command("rulebook", *plugins, *options, "--json")
    assert (code, err) == (0, "loaded\n")
    assert list(json.loads(out)["rules"])[-2:] == ["plus-two", "fat-worms"]
    assert "take 26: allowed" in command("rule", "--kept", "WWWW", "26", *plugins, *options)[1]
    assert "fat-worms" not in command("rulebook", *plugins)[1]


def test_a_module_in_the_current_folder_and_a_file_that_imports_its_neighbour(command):
    Path("club").mkdir()
    Path("club/club_rules.py").write_text(MINE)
    Path("club/random.py").write_text("import random; random.seed\nfrom club_rules import *")
    for plugin in ("club.club_rules", "club/random.py"):
        assert command("rulebook", "--plugin", plugin, "--option", "house_rules=plus-two")[0] == 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\n1 / 0", "bad.py failed to import at line 2: ZeroDivisionError: division by zero"),
        ("import nowhere", "at line 1: ModuleNotFoundError: No module named 'nowhere'"),
        ("raise SystemExit(0)", "failed to import at line 1: SystemExit"),
        ("\ndef", "SyntaxError: invalid syntax (bad.py, line 2)"),
        ("RULES = []", "bad.py: it has neither HOUSE_RULES, a list of rules, nor BOTS"),
        ("HOUSE_RULES = {}", "HOUSE_RULES must be a list of rules, not dict"),
        ("import pickomino; HOUSE_RULES = [pickomino.HouseRule]", "must be an instance"),
        (f"{MINE}HOUSE_RULES = [rule('a'), rule('a')]", "two house rules are named 'a'"),
        (f"{MINE}HOUSE_RULES = [rule('fat-worms')]", "both have a house rule named 'fat-worms'"),
        (f"{MINE}HOUSE_RULES = [rule('a', score=lambda s, t, u: u)]", "scores"),
        ("BOTS = [min]", "BOTS must be a dict of bots by name, not list"),
        ("BOTS = {'my bot': min}", "a bot's name is one word"),
        ("BOTS = {'mine': 'greedy'}", "the bot 'mine' must be a function, not str"),
        ("BOTS = {'greedy': min}", "pickomino and bad.py both have a bot named 'greedy'"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_faulty_plugin(command, source, cause):
    Path("bad.py").write_text(source)
    code, out, err = command("rulebook", *FAT_PLUGIN, "--plugin", "bad.py")
    assert (code, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize(
    ("source", "cause"),
    [("gone.py", "no such file"), ("gone.rules", "is no module"), ("a/b", "must end in .py")],
)
def test_a_missing_plugin(command, source, cause):
    code, _, err = command("rulebook", "--plugin", source)
    assert (code, cause in err) == (1, True)


@pytest.mark.parametrize(
    "line", ["replay", "stats", "odds", "rule", "review", "play --resume", "rulebook --option"]
)
def test_a_rule_that_is_not_given_is_never_imported(command, line):
    Path("mine.txt").write_text("title: mine.py\nplayers: A, B\nrules: house_rules=mine\n")
    code, _, err = command(*line.split(), "house_rules=mine" if "book" in line else "mine.txt")
    assert (code, "--plugin" in err, "loaded" in err) == (1, True, False)


@pytest.mark.parametrize("line", ["replay", "odds", "rule", "play --resume"])
def test_a_record_opens_with_its_plugin(command, line):
    command("play", "Ann", "Bob", "--seed", 42, *FAT, "--save", "game.txt", stdin="roll\nw\n")
    code, out, _ = command(*line.split(), "game.txt", *FAT_PLUGIN)
    assert (code, "(total 12)" in out) == (0, True)


def test_a_plugins_bot_plays_on_after_resuming(command):
    _, out, err = command("play", "twin", "Ann", "--plugin", "mine.py")
    assert "Players: twin (bot), Ann" in out
    resume = shlex.split(err.partition(": pickomino ")[2])
    assert "Players: twin (bot), Ann" in command(*resume)[1]
    code, _, err = command(*resume[:3])
    assert (code, "there is no bot 'twin'" in err, "--plugin" in err) == (1, True, True)
    assert "Players: twin, Ann" in command(*resume[:3], "--person", "twin")[1]


def test_a_person_stays_one_under_a_plugin_with_a_bot_of_their_name(command):
    command("play", "twin", "Ann", "--save", "game.json")
    assert (
        "Players: twin, Ann" in command("play", "--resume", "game.json", "--plugin", "mine.py")[1]
    )


@pytest.mark.parametrize(
    ("line", "cause", "plies"),
    [
        ("broken", "the bot 'broken' failed: KeyError: 'oops'", 4),
        ("cheat", "the bot 'cheat' failed: IllegalActionError: cannot take 36", 4),
        ("mute", "the bot 'mute' failed: TypeError: an action must be", 4),
        ("Bob --option house_rules=bad-end", "the house rule 'bad-end' failed in after", 3),
        ("Bob --option house_rules=bad-score", "the house rule 'bad-score' failed in scores", 3),
    ],
)
def test_code_that_fails_in_play_is_named_and_the_game_is_saved(command, line, cause, plies):
    arguments = ("play", "Ann", *line.split(), "--seed", 42, "--plugin", "mine.py")
    code, _, err = command(*arguments, stdin="roll\n1\nbust\n")
    assert (code, cause in err) == (1, True)
    (turn, *_) = json.loads(command("replay", "pickomino-1.json", *arguments[-2:], "--json")[1])[
        "turns"
    ]
    assert len(turn["actions"]) == plies


def test_rules_and_bots_reach_worker_processes_and_their_games_come_back(command):
    line = ["simulate", "twin", "greedy", "--games", 4, "--plugin", "mine.py", "--json"]
    line += ["--option", "house_rules=plus-two"]
    code, out, _ = command(*line, "--jobs", 2, "--save", "two.txt")
    assert (code, json.loads(out)["names"]) == (0, ["twin", "greedy"])
    assert command(*line, "--save", "one.txt")[1] == out
    assert Path("one.txt").read_text() == Path("two.txt").read_text()

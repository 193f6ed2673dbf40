"""odds, hints and simulate, with a plugin's rules and bots."""

import json
import sys
from pathlib import Path

import pytest
from house_rules import NinthDie

import pickomino as pk
from pickomino import arena

from helpers import ROOT

FAULTY = """
import pickomino as pk

class Boom(pk.HouseRule):
    name, text = "boom", "No turn ends."

    def after(self, state, ending, usual):
        return 1 / 0

HOUSE_RULES = [Boom()]
BOTS = {"broken": lambda state, rng: {}["oops"]}
"""


def under(name):
    return "--plugin", ROOT / "examples" / "house_rules.py", "--option", f"house_rules={name}"


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))


def test_odds_rate_a_rethrow_and_give_no_winning_chances(command):
    # The last die is dead. Thrown again, a 1, 2 or 3 wins four worms.
    line = ("odds", *under("one-rethrow"), "--kept", "44455WW", "--thrown", "5")
    code, out, _ = command(*line)
    assert code == 0
    assert [row.split() for row in out.splitlines() if "%" in row] == [
        ["re-throw", "+2.000", "50.0%"],
        ["bust", "+0.000", "100.0%"],
    ]
    choices = json.loads(command(*line, "--json")[1])["choices"]
    assert [each["win_chance"] for each in choices] == [None, None]
    code, out, err = command(*line, "--objective", "win")
    assert (code, out, "no winning chances under house rules" in err) == (1, "", True)


def test_a_hint_goes_by_the_lead_and_says_so(command):
    out = command("play", "Ann", "Bob", "--seed", 1, *under("fat-worms"), stdin="roll\nhint\n")[1]
    assert ["choice", "lead", "bust", "risk"] in [line.split() for line in out.splitlines()]
    assert "Lead: the worms that the mover's side" in out


def test_simulate_prints_wins_by_seat_and_the_mean_length(command):
    out = command("simulate", "greedy", "greedy", "--games", 10, *under("ninth-die"))[1]
    rules = pk.Rules(house_rules=[NinthDie()])
    result = arena.tournament(["greedy"] * 2, games=10, seed=0, rules=rules)
    for seat, wins in enumerate(result.seat_wins, start=1):
        figures = [str(seat), f"{wins:.1f}", f"{wins / 10:.1%}"]
        assert figures in [line.split()[:3] for line in out.splitlines()]
    assert out.endswith(f"mean length: {result.mean_turns:.1f} turns\n")


BOOM = "the house rule 'boom' failed in after: ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --option house_rules=boom", BOOM),
        ("simulate greedy greedy --option house_rules=boom --games 1 --jobs 2", BOOM),
        (
            "simulate broken greedy --games 1 --jobs 2",
            "the bot 'broken' in seat 0 failed at ply 0 of game 1: KeyError: 'oops'",
        ),
    ],
)
def test_code_that_fails_is_named_from_a_worker_too(command, line, cause):
    Path("faulty.py").write_text(FAULTY)
    assert command(*line.split(), "--plugin", "faulty.py") == (1, "", f"pickomino: {cause}\n")

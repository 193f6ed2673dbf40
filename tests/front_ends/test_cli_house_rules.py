"""Players can follow a house rule in the terminal, and hints play for what it rewards."""

import sys
from pathlib import Path

import pytest

from helpers import ROOT

MINE = """
import attrs
import pickomino as pk

class Pot(pk.HouseRule):
    name = "pot"
    text = "A bust adds a worm to the pot. An exact take wins it, and the next player sits out."

    def after(self, state, ending, usual):
        pot, won = state.notes.get("pot", 0), f"won {state.player}"
        if isinstance(ending, pk.Bust):
            return attrs.evolve(usual, notes={**usual.notes, "pot": pot + 1})
        if ending.tile != state.total:
            return usual
        notes = {**usual.notes, "pot": 0, won: usual.notes.get(won, 0) + pot}
        return attrs.evolve(usual, notes=notes, player=(state.player + 2) % len(state.stacks))

    def scores(self, state, usual):
        return [worms + state.notes.get(f"won {seat}", 0) for seat, worms in enumerate(usual)]

    def status(self, state):
        return {None: f"pot: {state.notes.get('pot', 0)}"}

class Fewest(pk.HouseRule):
    name, text = "fewest", "The fewest worms win."

    def places(self, state, usual):
        return [1 + sum(other < own for other in state.scores()) for own in state.scores()]

HOUSE_RULES = [Pot(), Fewest()]
"""
PLUGINS = ("--plugin", "mine.py", "--plugin", ROOT / "examples" / "house_rules.py")


def under(*names):
    return (*PLUGINS, "--option", f"house_rules={' '.join(names)}")


@pytest.fixture(autouse=True)
def mine(command, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("mine.py").write_text(MINE)


def test_a_pot_a_missed_turn_and_the_rule_behind_a_total_are_told(command):
    seats = ("Ann", "Bob", "Cy", "--manual-dice", "--save", "game.txt")
    typed = "11223344 1, bust\nWWWW1122 W\ntake 24\n"
    played = command("play", *seats, *under("pot", "fat-worms"), stdin=typed)[1]
    assert "Status: pot: 1\n" in played
    assert 'The total is 24 and not 20, by the house rule fat-worms: "A worm counts 6."' in played
    for out in (played, command("replay", "game.txt", *PLUGINS)[1]):
        assert "  Now: pot: 1\n" in out
        assert "Bob gains 1 worm, Cy misses a turn, Ann moves next" in out
        assert "An exact take wins it" in out.partition("Bob takes 24")[2]
    for name in ("odds", "rule"):
        assert "Status: pot: 1\n" in command(name, "game.txt", "--turn", 2, *PLUGINS)[1]


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        ("--seed=1", "roll\nre-throw\n"),
        ("--seed=1", "roll\nr\n"),
        ("--manual-dice", "11223344\nre-throw 1122334W\n"),
        ("--manual-dice", "11223344\nroll 1122334W\n"),
        ("--manual-dice", "11223344\nre-throw\n1122334W\n"),
    ],
)
def test_a_rethrow_is_offered_typed_and_told_as_one(command, dice, typed):
    out = command("play", "Ann", "Bob", dice, *under("one-rethrow"), stdin=typed)[1]
    assert out.count("Re-throws left: 1\nAnn (re-throw, keep ") == 1
    assert out.count("  Ann uses a re-throw\n") == 1
    assert out.count("  Ann throws ") == 2

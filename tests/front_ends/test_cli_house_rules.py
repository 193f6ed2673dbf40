"""Players can follow a house rule in the terminal, and hints play for what it rewards."""

import json
import re
import sys
from pathlib import Path

import pytest

import pickomino as pk
from pickomino import records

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


def best_hint(out):
    (line,) = [line for line in out.splitlines() if line.endswith("<- best")]
    return line.split("  ")[0]


@pytest.mark.parametrize(
    ("rule", "line", "losing"),
    [
        ("fat-worms", "stacks=- / 29 36, grill=21, kept=WWW33", "take 21"),
        ("pot", "stacks=- / 29 36, grill=21, kept=WWW33", "take 21"),
        ("fewest", "stacks=21 / 25, grill=29, kept=WWW555", "take 29"),
    ],
)
def test_no_advice_throws_the_game_away(command, rule, line, losing):
    position = ("--position", line, *under(rule))
    for out in (
        command("play", "Ann", "Bob", *position, stdin="hint\n")[1],
        command("odds", *position, "--objective", "standing")[1],
    ):
        assert (best_hint(out), f"{losing}: loses the game.\n" in out) == ("roll", True)
    assert command("odds", *position)[1].endswith(f"But {losing} loses the game. To win, roll.\n")
    data = json.loads(command("odds", *position, "--json")[1])
    assert (data["best_to_win"], data["choices"][0]["ends_lost"]) == ("roll", 1)


def test_hints_odds_and_bots_know_who_can_no_longer_win(command):
    """Cy has left. The last tile gives Ann 2 worms to Bob's 1, and so wins at once."""
    state = pk.State.setup([[], [21], [35, 36]], grill=[25], kept="WWWW5")
    for mover in ("Ann", "expert"):
        game = pk.Game.from_state(state, names=[mover, "Bob", "Cy"], seed=1)
        records.save(records.Record(game, forfeited=[2]), f"{mover}.json")
    for line in ("play --resume Ann.json", "play Ann.json", "odds Ann.json --objective win"):
        out = command(*line.split(), stdin="hint\n")[1]
        assert re.search(r"take 25 +100.0% +0.0%  <- best", out)
        assert "Cy has left, and can no longer win" in out
    assert "expert wins with 2 worms" in command("play", "--resume", "expert.json")[1]
    code, _, err = command("simulate", "Ann.json")
    assert (code, "Cy can no longer win" in err, "--position" in err) == (1, True, True)

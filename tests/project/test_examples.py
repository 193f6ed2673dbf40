import re

import pytest

import pickomino as pk
from pickomino import records

from helpers import ROOT, output_of

EXAMPLES = ROOT / "examples"


def test_demo():
    story = output_of(EXAMPLES / "demo.py")
    assert story.startswith("Turn 1\n  Ann throws 112445WW\n  Ann keeps WW\n")
    assert re.search(r"(\w+) wins with \d+ worms\n\nGrill: -\n.*Won by: \1\n$", story, re.DOTALL)


def test_edge_case():
    lines = dict(line.split(": ", 1) for line in output_of(EXAMPLES / "edge_case.py").splitlines())
    assert lines["standard"].endswith("Ann returns 22; Ann turns 35 face down")
    assert lines["brettspielwelt"].endswith("Ann returns 36")
    assert lines["jesta"].endswith("only kept faces")


def test_hot_seat():
    screen = output_of(EXAMPLES / "hot_seat.py", stdin="rol\nbust\nroll\n")
    assert "did you mean 'roll'?" in screen
    assert "a turn begins with a roll" in screen
    assert "Ann throws" in screen


def test_the_front_end_has_a_bot_saving_and_undo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program, file = EXAMPLES / "front_end.py", "my-game.txt"
    assert "a turn begins with a roll" in output_of(program, stdin="undo\nbust\nroll\n")
    assert records.load(file).ply == 2

    # The seed 42 throws 112445WW first.
    records.save(pk.new_game(["Ann", "Robo"], seed=42), file, overwrite=True)
    assert "Robo throws" in output_of(program, stdin="roll\nW\nbust\n")
    assert [turn.player for turn in records.load(file).turns()] == [0, 1]
    output_of(program, stdin="undo\n")
    assert records.load(file).state == pk.State.setup([[], []], kept="WW")

    last_tile = pk.State.setup([[], []], grill=[21], kept="WWWW1")
    records.save(pk.Game.from_state(last_tile, names=["Ann", "Robo"]), file, overwrite=True)
    assert "Ann wins" in output_of(program, stdin="take 21\n")
    assert records.load(file).is_terminal()


def test_step_through():
    screen = output_of(EXAMPLES / "step_through.py", EXAMPLES / "friday.txt", stdin="b\n\n\nb\nq\n")
    assert re.findall(r"After (\d) of 5", screen) == ["0", "0", "1", "2", "1"]
    assert screen.count("Ann takes 23") == 2


def test_hints():
    screen = output_of(EXAMPLES / "hints.py")
    assert "take 23  lead +1.00, bust 0%" in screen
    assert re.search(r"roll +lead \S+, bust \d+%", screen)


def test_own_bot():
    wins = re.findall(r"wins (\S+) of 12", output_of(EXAMPLES / "own_bot.py"))
    assert (len(wins), sum(map(float, wins))) == (3, 12)


def test_tournament():
    table = output_of(EXAMPLES / "tournament.py")
    assert re.fullmatch(r"turn_optimal: \d+% \(.*\)\ngreedy: \d+% \(.*\)\n", table)
    assert output_of(EXAMPLES / "tournament.py", "--dask") == table


@pytest.mark.training
def test_train_on_batch():
    """A small part of the training. Untrained, it wins next to no game."""
    screen = output_of(EXAMPLES / "train_on_batch.py", 1000, 300)
    assert float(re.search(r"wins (\S+)%", screen)[1]) > 40


def test_house_rules():
    screen = output_of(EXAMPLES / "house_rules.py")
    assert screen.count("A game between two bots ends") == 10
    # Nothing can be stolen on the first turn, so the safe tile leaves it the published value.
    assert "another turn.\n  The first turn is worth 1.645 worms." in screen

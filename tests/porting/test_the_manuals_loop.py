"""The manual's command and test loop, run as a porter would run them."""

import json
import re
import shutil

import ports
import pytest

from helpers import ROOT, python

SECTION = (ROOT / "docs" / "testing.md").read_text("utf-8").partition("## Porting")[2]
COMMAND, LOOP = re.findall(r"```(?:sh|python)\n(.*?)```", SECTION, re.DOTALL)
SEEDED_PLAY = (ROOT / "tests" / "helpers" / "seeded_play.py").read_text("utf-8")
# The naive rules read options as attributes, and tiles by number.
TAKING_JSON = """
import functools
import types
import naive
import seeded

def taking_json(function):
    def call(rules, *more):
        tiles = {int(tile): worms for tile, worms in rules["tiles"].items()}
        return function(types.SimpleNamespace(**rules | {"tiles": tiles}), *more)
    return call

after, legal, places, scores, winners = map(
    taking_json, (naive.after, naive.legal, naive.places, naive.scores, naive.winners)
)
play = taking_json(functools.partial(seeded.play, naive.after))
"""


@pytest.fixture(scope="module")
def run_loop(tmp_path_factory, generated):
    folder = tmp_path_factory.mktemp("port")
    shutil.copy(ROOT / "docs" / re.search("{download}`.*<(.*)>`", SECTION)[1], folder)
    assert COMMAND == "pickomino cases --count 2000 --seed 1 > more.jsonl\n"
    (folder / "more.jsonl").write_text("".join(f"{json.dumps(case)}\n" for case in generated))
    (folder / "port.py").write_text(TAKING_JSON, "utf-8")
    (folder / "loop.py").write_text(LOOP, "utf-8")

    def run(source, seeded=SEEDED_PLAY):
        (folder / "seeded.py").write_text(seeded, "utf-8")
        (folder / "naive.py").write_text(source, "utf-8")
        return python("-B", "loop.py", cwd=folder)

    return run


def test_a_right_port_passes(run_loop):
    result = run_loop(ports.NAIVE_RULES)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("only neighbours are robbed", "legal is wrong, .*'C3'"),
        ("a stack is kept sorted", "results is wrong, .*'C5'"),
        ("tile 36 is worth 5", "scores is wrong, .*'S2'"),
        ("a tie goes to the highest top tile", "winners is wrong, .*'E3'"),
        ("no place is left out after equal worms", "places is wrong, .*'E[34]'"),
    ],
)
def test_a_wrong_port_is_told_what_to_reread(run_loop, name, message):
    (misreading,) = [each for each in ports.misreadings() if each.name == name]
    assert re.search(f"AssertionError: .*: {message}", run_loop(misreading.source()).stderr)


@pytest.mark.parametrize(
    "count",
    [
        "len(throws) + 1",
        "len(set(at['kept']))",  # Within the turn.
        "len(throws) % 64",
        "len(set(throws))",
    ],
)
def test_a_port_that_miscounts_the_throws_is_told(run_loop, count):
    result = run_loop(ports.NAIVE_RULES, SEEDED_PLAY.replace("len(throws)", count))
    assert re.search("AssertionError: .*: the throws are wrong", result.stderr)

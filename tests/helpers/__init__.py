"""What several test files share."""

import contextlib
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from hypothesis import settings

import pickomino as pk
from pickomino import testing

ROOT = next(path for path in Path(__file__).parents if (path / "docs").is_dir())

fewer_examples = settings(max_examples=settings.default.max_examples // 3)
"""For properties whose single examples are slow."""


def documented_rule_ids():
    pages = [(ROOT / "docs" / name).read_text("utf-8") for name in ("rules.md", "variants.md")]
    return set(re.findall(r"^\| *([A-Z]\d+) *\|", "".join(pages), re.MULTILINE))


@contextlib.contextmanager
def refused(error, message):
    """The block raises exactly this type of error with exactly this message."""
    with pytest.raises(error) as caught:
        yield caught
    assert (type(caught.value), str(caught.value)) == (error, message)


def rules_with(**options):
    """Any rule set, but for the options that a rule's words assume."""
    fitting = testing.rules().filter(lambda r: options.get("take") != "exact" or min(r.tiles) >= 5)
    return fitting.map(lambda rules: attrs.evolve(rules, **options))


def stops(**options):
    """Positions where dice are kept and the player may end the turn."""
    states = testing.states(rules=rules_with(**options), phase=pk.Phase.DECIDE)
    return states.filter(lambda state: state.kept)


def of_kind(state, kind):
    return [action for action in state.legal_actions() if isinstance(action, kind)]


def sensible(state, rng):
    """Take a tile when there is one, or else keep the highest face, or else roll."""
    if state.is_chance():
        return state.sample_throw(rng)
    wins, keeps = of_kind(state, pk.Take | pk.Steal), of_kind(state, pk.Keep)
    return (wins or keeps[::-1] or state.legal_actions())[0]


def played(game, actions=None):
    """The game after so many sensible actions, or at its end."""
    rng = random.Random(0)
    while not game.is_terminal() and actions != 0:
        game = game.apply(sensible(game.state, rng))
        actions = actions and actions - 1
    return game


def endless(plies, **dice):
    """A game of at least so many plies, in which nobody ever wins a tile."""
    game, rng = pk.new_game(2, **dice), random.Random(0)
    while game.ply < plies:
        if game.is_chance():
            game = game.apply(game.state.sample_throw(rng))
        else:
            game = game.apply(game.legal_actions()[0 if game.state.thrown else -1])
    return game


def python(*arguments, stdin=None, cwd=None, **environment):
    """Run another interpreter to its end."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin or "",
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def output_of(*arguments, **options):
    result = python(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout

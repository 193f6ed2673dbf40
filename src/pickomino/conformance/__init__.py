"""Cases that test a port of the rules to another language."""

from __future__ import annotations

import json
from collections.abc import Iterator
from importlib import resources
from random import Random
from typing import Any

from .._core.support.arguments import at_least
from .._core.values.house_rule import refuse_house_rules
from .._core.values.rules import Rules, to_rules
from .._core.values.seeded import to_seed
from ._case import case_of
from ._random_positions import draw_rules, draw_state

__all__ = ["cases", "worked_cases"]


def worked_cases() -> dict[str, Any]:
    """Return the packaged JSON test cases for checking another implementation of the rules.

    They come as plain data. Their expected values were worked out from the rules.

    >>> from pickomino import conformance
    >>> suite = conformance.worked_cases()
    >>> suite["presets"]["quick"], suite["cases"][0]["name"]
    ({'flip_returned': True}, 'a game starts with a roll')
    """
    file = resources.files(__name__) / "pickomino-v1.json"
    suite: dict[str, Any] = json.loads(file.read_text("utf-8"))
    return suite


def cases(count: int, *, seed: int, rules: Rules | str | None = None) -> Iterator[dict[str, Any]]:
    """Yield ``count`` random cases in the form of the worked ones, with this library's answers.

    Each has ``scores``, ``winners``, ``places`` and the result of every legal action. They are for
    2 to 7 players, and rich in steals, last tiles, ties, dead throws and returned highest tiles.

    >>> from pickomino import conformance
    >>> [case["name"] for case in conformance.cases(2, seed=7, rules="quick")]
    ['case 1 of seed 7', 'case 2 of seed 7']

    :param seed: fixes the cases within a release. A larger count adds to the same ones.
    :param rules: for every case; by default they range over the presets and the options.
    :raises PickominoError: for rules with a house rule.
    """
    count, seed = at_least(count, 0, "the number of cases"), to_seed(seed)
    fixed_rules = None if rules is None else to_rules(rules)
    if fixed_rules is not None:
        refuse_house_rules(
            fixed_rules, "a case", "it is plain data, and a house rule is Python code"
        )
    return _generated(count, seed, fixed_rules)


def _generated(count: int, seed: int, rules: Rules | None) -> Iterator[dict[str, Any]]:
    """Yield `count` random cases from the seed, under those rules or else under random ones."""
    rng = Random(seed)
    for number in range(1, count + 1):
        state = draw_state(rng, rules or draw_rules(rng))
        yield case_of(state, f"case {number} of seed {seed}")

"""Ports to try the conformance cases on: the tests' naive rules, and faulty copies of them."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

from pickomino import conformance

Case: TypeAlias = dict[str, Any]

ROOT = Path(__file__).parents[1]
NAIVE_RULES = (ROOT / "tests" / "helpers" / "referee.py").read_text("utf-8")
SUITE = conformance.worked_cases()


class Misreading(NamedTuple):
    """A mistake that a porter might make, as a piece of the naive rules and its wrong version."""

    name: str
    rules: list[str]
    right: str
    wrong: str

    def source(self) -> str:
        """Return the source of the tests' reference rules, with `self.wrong` for `self.right`.

        Raise `ValueError` unless that source holds `self.right` exactly once.
        """
        if NAIVE_RULES.count(self.right) != 1:
            raise ValueError(f"the naive rules must hold {self.right!r} exactly once")
        return NAIVE_RULES.replace(self.right, self.wrong)

    def is_of_an_option(self) -> bool:
        """Return whether the misread rule is an option, and not a standard rule."""
        return self.rules[0].startswith("V")


def misreadings() -> list[Misreading]:
    """Return the mistakes in implementing the rules that misreadings.toml lists."""
    listed = tomllib.loads(Path(__file__).with_name("misreadings.toml").read_text("utf-8"))
    return [Misreading(name, **entry) for name, entry in listed.items()]


def load(source: str) -> ModuleType:
    """Execute the Python source of an implementation of the rules, and return it as a module."""
    port = ModuleType("port")
    exec(source, vars(port))
    return port


def options_of(case: Case) -> dict[str, Any]:
    """Return every rule option's value in a conformance case: its preset's, unless it sets one."""
    options = SUITE["standard_rules"] | SUITE["presets"][case["preset"]] | case["options"]
    return {**options, "tiles": {int(tile): worms for tile, worms in options["tiles"].items()}}


def is_standard(case: Case) -> bool:
    """Return whether the case is played under the standard rules."""
    return case["preset"] == "standard" and not case["options"]


def passes(port: ModuleType, case: Case) -> bool:
    """Return whether `port`, a module that implements the rules, agrees with a conformance case.

    It must give the same legal actions and positions after them, and the same scores, winners and
    places where the case has those.
    """
    rules, at = SimpleNamespace(**options_of(case)), case["position"]
    if port.legal(rules, at) != case["legal"]:
        return False
    if any(port.after(rules, at, action) != after for action, after in case["results"].items()):
        return False
    asked = case.keys() & {"scores", "winners", "places"}
    return all(getattr(port, key)(rules, at) == case[key] for key in asked)


def failures(source: str, cases: Iterable[Case]) -> Iterator[Case]:
    """Yield the conformance cases that an implementation of the rules gets wrong.

    `source` is its Python code, which is executed. An exception in it is not caught.
    """
    port = load(source)
    return (case for case in cases if not passes(port, case))

"""House rules and bots from the user's own code. Only `--plugin` ever names code to import."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from importlib import import_module
from random import Random
from typing import Any, NamedTuple, TypeVar

import pickomino as pk
from pickomino.bots import BOTS, Bot

from ._terminal import shortened

_Named = TypeVar("_Named")


class Plugins(NamedTuple):
    house_rules: tuple[pk.HouseRule, ...]
    bots: Mapping[str, Bot]
    """Ours, and then those of the plugins."""

    def bot(self, name: str) -> Bot:
        if name in self.bots:
            return self.bots[name]
        import difflib  # Only this error needs it.

        close = difflib.get_close_matches(name, self.bots, n=1)
        choices = f"choose from {', '.join(self.bots)}, or give its plugin with --plugin"
        hint = f"did you mean {close[0]!r}?" if close else choices
        raise pk.PickominoError(f"there is no bot {shortened(name)!r}: {hint}")


class _Plugin(NamedTuple):
    house_rules: Mapping[str, pk.HouseRule]
    bots: Mapping[str, Bot]


_loaded: dict[str, _Plugin] = {}  # By source, in this process.


def load(sources: Iterable[str]) -> Plugins:
    one_of_each = {os.path.realpath(each) if _is_a_file(each) else each: each for each in sources}
    plugins = {source: _load(source) for source in one_of_each.values()}
    rules = _merged("house rule", {source: each.house_rules for source, each in plugins.items()})
    theirs = {source: each.bots for source, each in plugins.items()}
    named = _merged("bot", {"pickomino": BOTS} | theirs)
    named |= {name: _Bot(source, name) for source in theirs for name in theirs[source]}
    return Plugins(tuple(rules.values()), named | dict(BOTS))


def _merged(kind: str, by_source: Mapping[str, Mapping[str, _Named]]) -> dict[str, _Named]:
    merged: dict[str, _Named] = {}
    for source, named in by_source.items():
        for name, value in named.items():
            if merged.setdefault(name, value) != value:
                first = next(other for other in by_source if name in by_source[other])
                raise pk.PickominoError(
                    f"--plugin: {first} and {source} both have a {kind} named {name!r}: rename one"
                )
    return merged


def _load(source: str) -> _Plugin:
    from multiprocessing.reduction import ForkingPickler  # Only plugins need it.

    if _is_a_file(source) and not os.path.isfile(source):
        raise pk.PickominoError(f"--plugin {source}: there is no such file")
    try:
        names = _run(source)
    except (Exception, SystemExit) as error:
        raise pk.PickominoError(f"--plugin {source} {_failure(source, error)}") from error
    try:
        _loaded[source] = plugin = _checked(names)
    except (pk.PickominoError, TypeError) as error:
        raise pk.PickominoError(f"--plugin {source}: {error}") from None
    for rule in plugin.house_rules.values():
        ForkingPickler.register(type(rule), _rule_by_name)
    return plugin


def _is_a_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _run(source: str) -> Mapping[str, Any]:
    """The names that it defines. It may import what lies beside it, but hides no other module."""
    import runpy

    folder = os.path.dirname(os.path.abspath(source)) if _is_a_file(source) else os.getcwd()
    if folder not in sys.path:
        sys.path.append(folder)
    with redirect_stdout(sys.stderr):  # What it prints must not get into a command's JSON.
        return runpy.run_path(source) if _is_a_file(source) else vars(import_module(source))


def _failure(source: str, error: BaseException) -> str:
    import traceback

    if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
        return "is no module that Python finds, and a file's name must end in .py"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [
        line
        for frame, line in frames
        if source in (frame.f_code.co_filename, frame.f_globals.get("__name__"))
    ]
    place = f" at line {lines[-1]}" if lines else ""
    return f"failed to import{place}: {type(error).__name__}: {error}"


def _checked(names: Mapping[str, Any]) -> _Plugin:
    if not names.keys() & {"HOUSE_RULES", "BOTS"}:
        raise TypeError("it has neither HOUSE_RULES, a list of rules, nor BOTS, a dict by name")
    rules, named = names.get("HOUSE_RULES", []), names.get("BOTS", {})
    if not isinstance(rules, list | tuple):
        raise TypeError(f"HOUSE_RULES must be a list of rules, not {type(rules).__name__}")
    pk.parse_rules("standard", house_rules=rules)  # It checks each, and puts none in force.
    if not isinstance(named, Mapping):
        raise TypeError(f"BOTS must be a dict of bots by name, not {type(named).__name__}")
    for name, bot in named.items():
        if not (isinstance(name, str) and re.fullmatch(r"\w[\w.-]{0,49}", name)):
            raise TypeError(f"a bot's name is one word of up to 50 characters, not {name!r}")
        if not callable(bot):
            raise TypeError(f"the bot {name!r} must be a function, not {type(bot).__name__}")
    return _Plugin({rule.name: rule for rule in rules}, named)


# Pickle cannot find a lambda, or a class in a file that is no module. So a bot or a rule goes to a
# worker process as its source and name, and the worker loads the plugin for itself.


def _plugin(source: str) -> _Plugin:
    return _loaded.get(source) or _load(source)


class _Bot:
    def __init__(self, source: str, name: str) -> None:
        self._source, self.__name__, self._bot = source, name, _plugin(source).bots[name]

    def __call__(self, state: pk.State, rng: Random) -> pk.Action:
        return self._bot(state, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return _Bot, (self._source, self.__name__)


def _rule_by_name(rule: pk.HouseRule) -> Any:
    for source, plugin in _loaded.items():
        if plugin.house_rules.get(rule.name) == rule:
            return _rule, (source, rule.name)
    return rule.__reduce_ex__(2)  # Another value of a plugin's class.


def _rule(source: str, name: str) -> pk.HouseRule:
    return _plugin(source).house_rules[name]

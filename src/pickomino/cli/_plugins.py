"""Loading house rules and bots from the user's own code.

Only `--plugin` ever names code to import. A record names its house rules, but imports nothing.
"""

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

from .._core.support.arguments import shown, suggestion

_RuleOrBot = TypeVar("_RuleOrBot")


class Plugins(NamedTuple):
    """The house rules and bots that a command can use."""

    house_rules: tuple[pk.HouseRule, ...]
    """The rules of all the plugins. `--option` or a record says which are in force."""
    bots: Mapping[str, Bot]
    """The package's own bots and then those of the plugins, by name."""
    files: tuple[str, ...]
    """The paths of the plugins' source files, which no command may overwrite."""

    def find_bot(self, name: str) -> Bot:
        """Return the bot of that name, or raise an error that suggests another name."""
        if name not in self.bots:
            raise pk.PickominoError(
                f"there is no bot {shown(name)}: {suggestion(name, self.bots)}"
                " (a plugin's bot needs its --plugin)"
            )
        return self.bots[name]


class _Plugin(NamedTuple):
    """The house rules and bots that one plugin defines, each by its name, and its source file."""

    house_rules: Mapping[str, pk.HouseRule]
    bots: Mapping[str, Bot]
    file: str | None


# The plugins that this process has loaded, by their source, which is a module's or a file's name.
_loaded: dict[str, _Plugin] = {}


def load_plugins(sources: Iterable[str]) -> Plugins:
    """Run each named module or .py file once, and return the house rules and bots of them all."""
    # One file may have been named in two ways.
    distinct = {os.path.realpath(each) if _names_a_file(each) else each: each for each in sources}
    plugins = {source: _load_plugin(source) for source in distinct.values()}
    rules = _merge("house rule", {source: each.house_rules for source, each in plugins.items()})
    bots = _merge(
        "bot", {"pickomino": BOTS} | {source: each.bots for source, each in plugins.items()}
    )
    for source, plugin in plugins.items():
        bots |= {name: _PluginBot(source, name) for name in plugin.bots if name not in BOTS}
    files = tuple(plugin.file for plugin in plugins.values() if plugin.file)
    return Plugins(tuple(rules.values()), bots, files)


def _merge(kind: str, by_source: Mapping[str, Mapping[str, _RuleOrBot]]) -> dict[str, _RuleOrBot]:
    """Join the plugins' rules, or their bots, into one dict by name.

    Two different ones with one name are an error, whose message calls them `kind`.
    """
    merged: dict[str, _RuleOrBot] = {}
    for source, by_name in by_source.items():
        for name, value in by_name.items():
            if merged.setdefault(name, value) != value:
                first = next(other for other in by_source if name in by_source[other])
                raise pk.PickominoError(
                    f"--plugin: {first} and {source} both have a {kind} named {name!r}: rename one"
                )
    return merged


def _load_plugin(source: str) -> _Plugin:
    """Run the module or .py file, and return its checked house rules and bots."""
    from multiprocessing.reduction import ForkingPickler  # Only plugins need it.

    if _names_a_file(source) and not os.path.isfile(source):
        raise pk.PickominoError(f"--plugin {source}: there is no such file")
    try:
        namespace = _run_plugin(source)
    except (Exception, SystemExit) as error:
        raise pk.PickominoError(f"--plugin {source} {_why_import_failed(source, error)}") from error
    try:
        _loaded[source] = plugin = _read_plugin(namespace)
    except (pk.PickominoError, TypeError) as error:
        raise pk.PickominoError(f"--plugin {source}: {error}") from None
    for rule in plugin.house_rules.values():
        ForkingPickler.register(type(rule), _pickle_rule)
    return plugin


def _names_a_file(source: str) -> bool:
    """Return whether `--plugin` was given the name of a .py file, and not that of a module."""
    return source.lower().endswith(".py")


def _run_plugin(source: str) -> Mapping[str, Any]:
    """Run the module or .py file, and return its global variables."""
    import runpy  # Only plugins need it.

    folder = os.path.dirname(os.path.abspath(source)) if _names_a_file(source) else os.getcwd()
    if folder not in sys.path:
        # The plugin may import the files beside it. They come last, so they hide no other module.
        sys.path.append(folder)
    with redirect_stdout(sys.stderr):  # What it prints must not get into a command's JSON.
        return runpy.run_path(source) if _names_a_file(source) else vars(import_module(source))


def _why_import_failed(source: str, error: BaseException) -> str:
    """Return why the plugin `source` could not be loaded, as words to put after its name.

    An example is "failed to import at line 3: NameError: ...".
    """
    import traceback  # Only this error needs it.

    if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
        return "is no module that Python finds, and a file's name must end in .py"
    lines = [
        line
        for frame, line in traceback.walk_tb(error.__traceback__)
        if source in (frame.f_code.co_filename, frame.f_globals.get("__name__"))
    ]
    place = f" at line {lines[-1]}" if lines else ""
    return f"failed to import{place}: {type(error).__name__}: {error}"


def _read_plugin(namespace: Mapping[str, Any]) -> _Plugin:
    """Return the `HOUSE_RULES` and `BOTS` among a plugin's globals, and refuse malformed ones."""
    if not namespace.keys() & {"HOUSE_RULES", "BOTS"}:
        raise TypeError("it has neither HOUSE_RULES, a list of rules, nor BOTS, a dict by name")
    rules, bots = namespace.get("HOUSE_RULES", []), namespace.get("BOTS", {})
    if not isinstance(rules, list | tuple):
        raise TypeError(f"HOUSE_RULES must be a list of rules, not {type(rules).__name__}")
    # These calls only check the rules: first their types and names, and then each for slips.
    pk.parse_rules("standard", house_rules=rules)
    for rule in rules:
        pk.Rules(house_rules=[rule])
    if not isinstance(bots, Mapping):
        raise TypeError(f"BOTS must be a dict of bots by name, not {type(bots).__name__}")
    for name, bot in bots.items():
        if not (isinstance(name, str) and re.fullmatch(r"\w[\w.-]{0,49}", name)):
            raise TypeError(f"a bot's name is one word of up to 50 characters, not {name!r}")
        if not callable(bot):
            raise TypeError(f"the bot {name!r} must be a function, not {type(bot).__name__}")
    return _Plugin({rule.name: rule for rule in rules}, bots, namespace.get("__file__"))


# Pickle cannot find a lambda, or a class in a file that is no module. So a bot or a rule goes to a
# worker process as its source and name, and the worker loads the plugin for itself.


class _PluginBot:
    """A plugin's bot, wrapped so that it can be sent to a worker process."""

    def __init__(self, source: str, name: str) -> None:
        """Wrap the bot called `name` in the plugin `source`, a module or .py file, for pickling."""
        self._source = source
        self.__name__ = name
        self._bot = _find_or_load_plugin(source).bots[name]

    def __call__(self, state: pk.State, rng: Random) -> pk.Action:
        """Return the action that the wrapped plugin bot chooses in this state."""
        return self._bot(state, rng)

    def __reduce__(self) -> tuple[object, ...]:
        """Tell pickle to rebuild this bot from the names of its plugin and of itself."""
        return _PluginBot, (self._source, self.__name__)


def _pickle_rule(rule: pk.HouseRule) -> Any:
    """Tell pickle to rebuild a house rule from the names of its plugin and of itself."""
    for source, plugin in _loaded.items():
        if plugin.house_rules.get(rule.name) == rule:
            return _unpickle_rule, (source, rule.name)
    return rule.__reduce_ex__(2)  # No plugin lists this instance, so it is pickled as usual.


def _unpickle_rule(source: str, name: str) -> pk.HouseRule:
    """Return the plugin's house rule of that name, and load the plugin first if need be."""
    return _find_or_load_plugin(source).house_rules[name]


def _find_or_load_plugin(source: str) -> _Plugin:
    return _loaded.get(source) or _load_plugin(source)

"""The front ends prove that the public API is enough to play, save, rate and rule on a game."""

import ast
import importlib
from pathlib import Path

import pytest

import pickomino

from helpers import ROOT

PACKAGE = Path(pickomino.__file__).parent
FOLDERS = [PACKAGE / "cli", PACKAGE / "web", ROOT / "examples"]
FILES = [path for folder in FOLDERS for path in sorted(folder.rglob("*.py"))]
MODULES = {
    "records",
    "league",
    "conformance",
    "rooms",
    "cli",
    "web",
    "svg",
    "wire",
    "referee",
    "review",
    "batch",
    "encoding",
    "odds",
    "bots",
    "arena",
    "envs",
    "gymnasium",
    "pettingzoo",
    "openspiel",
}


# This one only words the error for a missing extra.
SHARED_WITH_ALL = {"pickomino._extras.needs"}
# The command line shares the package's helpers for words and text. None of them knows a rule.
SHARED_WITH_THE_COMMAND_LINE = {
    "pickomino._core.support.arguments.shown",
    "pickomino._core.support.arguments.suggestion",
    "pickomino._core.support.names.visible_form",
    "pickomino._core.words.language.Phrase",
    "pickomino.records._building.steps.actions_of",
    "pickomino.records._limits.MAX_BYTES",
    "pickomino.records._positions.starts_a_position",
}


def is_public(dotted):
    module = pickomino
    for name in dotted.split(".")[1:]:
        if name not in {*MODULES, "events"}:
            return name in {*module.__all__, "__version__"}
        module = importlib.import_module(f"{module.__name__}.{name}")
    return True


def private_uses(source):
    nodes, bound = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import):
            bound |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            module = ".".join(filter(None, ["pickomino" if node.level else "", node.module]))
            bound |= {alias.asname or alias.name: f"{module}.{alias.name}" for alias in node.names}
    used = list(bound.values())
    for node in nodes:
        if isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value)
            used.append(f"{bound.get(owner)}.{node.attr}")
            if owner != "self" and node.attr.startswith("_") and not node.attr.endswith("__"):
                yield node.attr
    yield from (name for name in used if name.startswith("pickomino.") and not is_public(name))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_private_name_is_used(path):
    shared = SHARED_WITH_THE_COMMAND_LINE if path.parent.name == "cli" else set()
    assert set(private_uses(path.read_text("utf-8"))) <= SHARED_WITH_ALL | shared


@pytest.mark.parametrize(
    "source",
    [
        "from .._core import table",
        "import pickomino._core.table",
        "from pickomino.records import to_text",
        "from pickomino import bots; bots.solve",
        "state._choices",
    ],
)
def test_the_check_sees_each_way_in(source):
    assert list(private_uses(source))

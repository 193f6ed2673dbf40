"""Pins the public names and signatures. golden-public-api.txt is a golden file.

Running this file prints the present API. Lines may be added to the golden file. Removing or
changing one breaks users' programs, unless the change only adds an optional parameter. Such a break
needs its upgrade step in CHANGELOG.md.
"""

import enum
import importlib
import inspect
import pkgutil
from pathlib import Path

import pyspiel

import pickomino
from pickomino.cli._main import _parser

GOLDEN = Path(__file__).with_name("golden-public-api.txt")
MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(pickomino.__path__, "pickomino.")
    if "._" not in module.name and module.name != "pickomino.envs"
]


def signature(function):
    """Return the signature without annotations, whose text depends on the version of Python."""
    found = inspect.signature(function)
    bare = [parameter.replace(annotation=found.empty) for parameter in found.parameters.values()]
    return str(inspect.Signature(bare))


def described(name, value):
    if inspect.isfunction(value) or inspect.ismethod(value):
        yield f"{name}{signature(value)}"
    elif inspect.isclass(value):
        yield from described_class(name, value)
    elif name.endswith(("PRESETS", "BOTS")):
        yield from (f"{name}[{key!r}]" for key in value)
    else:
        yield f"{name} = {value!r}" if isinstance(value, str | enum.Enum) else name


def described_class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("pickomino")]
    constructed = any("__init__" in vars(base) for base in ours) and not issubclass(kind, enum.Enum)
    yield f"{name}{signature(kind.__init__) if constructed else ''}"
    if issubclass(kind, Exception):
        yield f"{name} is a {kind.__base__.__name__}"
    if hasattr(kind, "__match_args__"):
        yield f"{name} matches {[field for field in kind.__match_args__ if field[0] != '_']}"
    members = {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}
    for member in sorted(member for member in members if not member.startswith("_")):
        yield from described(f"{name}.{member}", getattr(kind, member, None))


def public_api():
    for module in (pickomino, *MODULES):
        for name in module.__all__:
            yield from described(f"{module.__name__}.{name}", getattr(module, name))
    yield f"OpenSpiel: {sorted(pyspiel.load_game('python_pickomino').get_parameters().items())}"
    for command, parser in _parser()._actions[-1].choices.items():
        for argument in parser._actions:
            yield f"$ pickomino {command} {' '.join(argument.option_strings) or argument.metavar}"


def test_the_public_api_is_as_pinned():
    assert list(public_api()) == GOLDEN.read_text("utf-8").splitlines()


def test_the_manual_lists_every_public_module():
    pages = (Path(__file__).parents[2] / "docs" / "api").glob("*.md")
    reference = "".join(page.read_text("utf-8") for page in pages)
    assert [module for module in MODULES if f"module:: {module.__name__}\n" not in reference] == []


if __name__ == "__main__":
    print(*public_api(), sep="\n")

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import pickomino

from helpers import output_of

PACKAGE = Path(pickomino.__file__).parent

# A module may import from the rows above its own, and from its own package.
CORE = """
    hooks immutable language errors arguments dice actions house_rule notes options rules settings
    rules_text events table turn house throws names position legality narration refusals picture
    state history seeded game vocabulary moves internal
"""
LAYERS = [
    ["_extras"],
    *([f"_core.{name}"] for name in CORE.split()),
    ["events"],
    ["__init__"],
    ["records", "svg", "odds", "testing", "referee"],
    ["wire", "conformance", "league"],
    ["bots", "batch", "review"],
    ["arena", "rooms"],
    ["web"],
    ["cli", "envs"],
    ["__main__"],
]
WITHOUT_EXTRAS = {"records", "svg", "wire", "referee", "conformance", "league"}
RANK = {unit: rank for rank, units in enumerate(LAYERS) for unit in units}
MODULES = sorted({*PACKAGE.rglob("*.py")} - {*PACKAGE.glob("_core/**/__init__.py")})


def unit_of(parts):
    parts = tuple(part for part in parts if part not in ("values", "words", "support"))
    name = ".".join(parts[:2]) if parts[:1] == ("_core",) else "".join(parts[:1])
    return name if name in RANK else "__init__"


def imports(node, package):
    """The dotted names that are imported, but for typing and for the hooks of other tools."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    elif getattr(node, "name", None) not in {"notebook_picture", "__get_pydantic_core_schema__"}:
        for child in ast.iter_child_nodes(node):
            yield from imports(child, package)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports_point_down(path):
    parts = path.relative_to(PACKAGE).with_suffix("").parts
    own = unit_of(parts)
    assert own != "__init__" or parts == ("__init__",), "give the module a layer"
    for name in imports(ast.parse(path.read_text("utf-8")), ".".join(("pickomino", *parts[:-1]))):
        top, *rest = name.split(".")
        if top == "pickomino":
            assert unit_of(tuple(rest)) == own or RANK[unit_of(tuple(rest))] < RANK[own], name
        elif parts == ("wire", "_pydantic"):
            assert top in {*sys.stdlib_module_names, "pydantic_core", "typing_extensions"}, name
        elif parts == ("records", "_files", "encodings"):
            assert top in {*sys.stdlib_module_names, "chardet"}, name
        elif RANK[own] <= RANK["__init__"] or own in WITHOUT_EXTRAS:
            assert top in {*sys.stdlib_module_names, "attrs"}, name


def test_importing_the_core_loads_attrs_and_the_standard_library_alone():
    program = "import sys; was = set(sys.modules); import pickomino; print(*set(sys.modules) - was)"
    loaded = {name.split(".")[0] for name in output_of("-c", program).split()}
    assert loaded - set(sys.stdlib_module_names) == {"pickomino", "attr", "attrs"}


def test_only_bytes_load_chardet():
    program = (
        "import sys; from pickomino import records; text = 'players: Ann, Bob'\n"
        "for given in (text, text.encode()): records.loads(given); print('chardet' in sys.modules)"
    )
    assert output_of("-c", program).split() == ["False", "True"]

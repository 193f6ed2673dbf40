import ast
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import pickomino

from helpers import output_of

PACKAGE = Path(pickomino.__file__).parent
LAYERS = [  # As in the code map, from the bottom up.
    {"", "_core", "_extras", "events"},
    {"records", "svg", "wire", "referee", "conformance", "league", "odds", "testing"},
    {"bots", "arena", "review", "batch", "rooms"},
    {"cli", "web", "envs", "__main__"},
]
# Other tools call these, and so have loaded what they import.
HOOKS = {"notebook_picture", "__get_pydantic_core_schema__"}
FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(PACKAGE.rglob("*.py"))
}


def imported(node, package):
    """The modules that are imported, but for typing and for the hooks of other tools."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            yield f"{module}.{alias.name}" if f"{module}.{alias.name}" in FILES else module
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    elif getattr(node, "name", None) not in HOOKS:
        for child in ast.iter_child_nodes(node):
            yield from imported(child, package)


@pytest.fixture(scope="module")
def imports():
    return {
        module: set(
            imported(
                ast.parse(path.read_text("utf-8")),
                ".".join(path.parent.relative_to(PACKAGE.parent).parts),
            )
        )
        for module, path in FILES.items()
    }


def layer_of(module):
    part = "".join(module.split(".")[1:2])
    (layer,) = [number for number, parts in enumerate(LAYERS) if part in parts]
    return layer


def test_imports_point_down(imports):
    ours = [(module, name) for module in FILES for name in imports[module] if name in FILES]
    assert [(module, name) for module, name in ours if layer_of(name) > layer_of(module)] == []


def test_no_imports_form_a_circle(imports):
    ours = {module: names & FILES.keys() for module, names in imports.items()}
    assert set(TopologicalSorter(ours).static_order()) == set(FILES)


def test_the_core_imports_attrs_alone(imports):
    names = {name for module in FILES if layer_of(module) == 0 for name in imports[module]}
    outside = {name.split(".")[0] for name in names} - {"pickomino", *sys.stdlib_module_names}
    assert outside == {"attrs"}


def test_what_needs_no_extra_loads_attrs_and_the_standard_library_alone():
    program = (
        "import sys; was = set(sys.modules)\n"
        "from pickomino import arena, conformance, league, records, referee, rooms, svg, wire\n"
        "records.loads('players: Ann, Bob'); print(*set(sys.modules) - was)"
    )
    loaded = {name.split(".")[0] for name in output_of("-c", program).split()}
    assert loaded - set(sys.stdlib_module_names) == {"pickomino", "attr", "attrs"}

import pkgutil

import pytest

import pickomino

from helpers import output_of

MODULES = [
    module.name.removeprefix("pickomino.")
    for module in pkgutil.walk_packages(pickomino.__path__, "pickomino.")
    if "._" not in module.name
]


def test_every_public_module_is_there_after_a_plain_import():
    names = ", ".join(f"pk.{module}.__name__" for module in MODULES)
    printed = output_of("-c", f"import pickomino as pk; print({names})")
    assert printed.split() == [f"pickomino.{module}" for module in MODULES]


def test_a_plain_import_loads_the_core_alone():
    loaded = output_of("-c", "import pickomino, sys; print(*sys.modules)").split()
    assert [module for module in MODULES if f"pickomino.{module}" in loaded] == ["events"]


def test_the_packages_docstring_names_every_module():
    top_level = [module for module in MODULES if "." not in module]
    assert [name for name in top_level if f"~pickomino.{name}`" not in pickomino.__doc__] == []


def test_help_works_without_any_extra():
    program = (
        "import sys, pydoc; sys.modules.update(numpy=None, rich=None, hypothesis=None)\n"
        "import pickomino; print(pydoc.render_doc(pickomino))"
    )
    assert "new_game" in output_of("-c", program)


@pytest.mark.parametrize("package", [pickomino, pickomino.envs])
def test_a_misspelt_module_is_an_attribute_error(package):
    with pytest.raises(AttributeError, match="has no attribute 'recods'"):
        _ = package.recods

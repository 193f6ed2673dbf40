"""A pytest plugin for `make mutants`."""

import sys

import pytest

_places = {}


def _key(name):
    """pytest escapes an id anew each time that one process collects it."""
    return name.replace("\\", "")


def pytest_configure(config):
    """mutmut names each test, fastest first. Collecting their files instead is far quicker."""
    _places.clear()
    if all("::" in name for name in config.args):
        _places.update({_key(name): place for place, name in enumerate(config.args)})
        config.args = sorted({name.partition("::")[0] for name in config.args})


def pytest_collection_modifyitems(items):
    if _places:
        named = [item for item in items if _key(item.nodeid) in _places]
        items[:] = sorted(named, key=lambda item: _places[_key(item.nodeid)])
    else:
        items.sort(key=lambda item: getattr(item.obj, "is_hypothesis_test", False))


@pytest.fixture(autouse=True)
def no_cache_hides_a_mutant():
    for name, module in list(sys.modules.items()):
        if name.startswith("pickomino."):
            for value in vars(module).values():
                getattr(value, "cache_clear", lambda: None)()

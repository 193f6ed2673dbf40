"""A pytest plugin for `make mutants`."""

import sys

import pytest

_places = {}


def pytest_configure(config):
    """mutmut names each test, fastest first. Collecting their files instead is far quicker."""
    _places.clear()
    if all("::" in name for name in config.args):
        _places.update({name: place for place, name in enumerate(config.args)})
        config.args = sorted({name.partition("::")[0] for name in config.args})


def pytest_collection_modifyitems(items):
    if _places:
        items[:] = sorted(
            (i for i in items if i.nodeid in _places), key=lambda i: _places[i.nodeid]
        )
    else:
        items.sort(key=lambda item: getattr(item.obj, "is_hypothesis_test", False))


@pytest.fixture(autouse=True)
def no_cache_hides_a_mutant():
    for name, module in list(sys.modules.items()):
        if name.startswith("pickomino."):
            for value in vars(module).values():
                getattr(value, "cache_clear", lambda: None)()

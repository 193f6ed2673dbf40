"""Peaks of memory, without the spare objects that Python keeps for a while."""

import contextlib
import gc
import tracemalloc
from types import SimpleNamespace


@contextlib.contextmanager
def peak_of_memory():
    """The most `bytes` that the block has in use at once. It should pass its items to `tidy`."""
    found = SimpleNamespace()
    gc.freeze()  # So that a collection has few objects to look at.
    tracemalloc.start()
    try:
        yield found
        found.bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        gc.unfreeze()


def tidy(items):
    for number, item in enumerate(items):
        if number % 10 == 0:
            gc.collect()  # It also empties Python's stock of spare tuples.
        yield item

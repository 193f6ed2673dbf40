"""Measures time and memory for all the benchmarks."""

import time
import tracemalloc
from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

Key = TypeVar("Key")
Made = TypeVar("Made")
Runner: TypeAlias = Callable[[], int | tuple[int, float]]


def race(runners: Mapping[Key, Runner], seconds: float = 5) -> dict[Key, float]:
    """Return how many units of work each runner does in a second.

    A call to a runner returns how many units it did. A runner that keeps part of its work off the
    clock returns the units and its own seconds.

    After a warm-up, whichever runner has had the least time goes next, until all have had
    `seconds`. A slow spell of the machine then hits them all alike.
    """
    _take_turns(runners, seconds / 5)
    return _take_turns(runners, seconds)


def _take_turns(runners: Mapping[Key, Runner], seconds: float) -> dict[Key, float]:
    """Call the runners in turn until each has had `seconds`, and return their units a second."""
    done = dict.fromkeys(runners, 0)
    spent = dict.fromkeys(runners, 0.0)
    while spent[name := min(spent, key=spent.__getitem__)] < seconds:
        start = time.perf_counter()
        result = runners[name]()
        units, taken = (
            result if isinstance(result, tuple) else (result, time.perf_counter() - start)
        )
        done[name] += units
        spent[name] += taken
    return {name: done[name] / spent[name] for name in runners}


def memory(make: Callable[[], Made]) -> tuple[Made, int, int]:
    """Call `make`, and return its result, the bytes that it holds, and the peak of bytes used."""
    tracemalloc.start()
    result = make()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return result, held, peak

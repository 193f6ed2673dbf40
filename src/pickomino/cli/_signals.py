"""Letting a command tidy up when it is told to stop."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = {"SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK"}  # A system has those that it has.


@contextmanager
def signals_as_one_interrupt() -> Iterator[Callable[[], None]]:
    """A closed terminal or a `kill` acts as Ctrl-C, and no later signal cuts the saving short."""
    armed = True

    def disarm() -> None:
        nonlocal armed
        armed = False

    def interrupt(*_: object) -> None:
        if armed:
            disarm()
            raise KeyboardInterrupt

    with ExitStack() as restore:
        can_handle = threading.current_thread() is threading.main_thread()
        for number in signal.Signals if can_handle else ():
            if number.name in _SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
                restore.callback(signal.signal, number, signal.signal(number, interrupt))
        yield disarm

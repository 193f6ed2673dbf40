"""Letting a command tidy up when it is told to stop."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# These are names, since no system has all four signals.
_STOP_SIGNALS = {"SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK"}


@contextmanager
def interrupt_on_first_signal() -> Iterator[Callable[[], None]]:
    """Raise KeyboardInterrupt in the block at the first Ctrl-C, `kill` or closed terminal.

    Later signals are ignored, so that none cuts the tidying up short. The block gets a function
    to call if the first signal should be ignored too from then on.
    """
    is_ignoring = False

    def ignore_signals() -> None:
        """Make Ctrl-C and other stop signals do nothing for the rest of the `with` block."""
        nonlocal is_ignoring
        is_ignoring = True

    def interrupt(*_: object) -> None:
        """Handle a stop signal: raise KeyboardInterrupt once, unless signals are being ignored."""
        if not is_ignoring:
            ignore_signals()
            raise KeyboardInterrupt

    with ExitStack() as on_exit:
        if threading.current_thread() is threading.main_thread():  # No other can handle signals.
            for number in signal.Signals:
                if number.name in _STOP_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
                    earlier_handler = signal.signal(number, interrupt)
                    on_exit.callback(signal.signal, number, earlier_handler)
        yield ignore_signals

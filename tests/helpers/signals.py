"""For processes that a test ends with a signal."""

import signal


def hear_signals():
    """A test run in the background would pass on that it ignores them."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)

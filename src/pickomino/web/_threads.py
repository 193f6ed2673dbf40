"""Running work that may be slow, or that calls a plugin's code and so may never end.

Each piece of work gets a thread of its own and a time limit. The thread is a daemon, so the process
never waits for it to exit. A thread that overruns is interrupted, or else it would go on taking the
interpreter's time from every table.
"""

from __future__ import annotations

import asyncio
import contextlib
import ctypes
import logging
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from starlette.requests import HTTPConnection

from ._refusals import Refusal
from ._settings import settings_of

_T = TypeVar("_T")

RULE_TIME_LIMIT = 4
"""The seconds for work that takes an instant unless a house rule is stuck, such as one move."""
MAX_SLOW_WORK_AT_ONCE = 4
_LOG = logging.getLogger("pickomino.web")


class TookTooLong(Refusal):
    """The refusal of a request whose work was stopped at its time limit."""

    def __init__(self, seconds: float) -> None:
        super().__init__("rule_failed", words="took_too_long", seconds=f"{seconds:g}")


class _Interrupted(BaseException):
    """The exception that stops a thread. A plugin's `except Exception` does not catch it."""


class _Worker(Generic[_T]):
    """A daemon thread that calls one function, and that can be interrupted while it does."""

    def __init__(self, work: Callable[[], _T]) -> None:
        self.outcome: Future[_T] = Future()
        self.outcome.set_running_or_notify_cancel()  # So that it cannot be cancelled any more.
        self._work = work
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def interrupt(self) -> None:
        """Raise an exception in the thread at its next line of Python, unless it has finished."""
        if self.outcome.done() or not hasattr(ctypes, "pythonapi"):  # Only CPython can do it.
            return
        thread_id = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(_Interrupted))

    def _run(self) -> None:
        with contextlib.suppress(_Interrupted):  # It may arrive just as the work ends.
            try:
                self.outcome.set_result(self._work())
            except _Interrupted as interruption:
                place = traceback.extract_tb(interruption.__traceback__)[-3:]
                lines = "".join(traceback.format_list(place)).rstrip()
                _LOG.warning("a bot or a house rule took too long, and was stopped at:\n%s", lines)
            except BaseException as error:
                self.outcome.set_exception(error)


async def run_in_thread(
    work: Callable[[], _T], seconds: float, *, lock: asyncio.Lock | asyncio.Semaphore | None = None
) -> _T:
    """Call `work` in a thread and return its result, or raise `TookTooLong` after those seconds.

    :param lock: is held meanwhile. The time spent waiting for it counts towards the limit.
    """
    loop, worker, started = asyncio.get_running_loop(), None, 0.0
    try:
        async with asyncio.timeout(seconds) as limit, lock or contextlib.nullcontext():
            worker, started = _Worker(work), loop.time()
            return await asyncio.wrap_future(worker.outcome)
    except TimeoutError:
        if limit.expired():
            raise TookTooLong(seconds) from None
        raise
    finally:
        if worker and not worker.outcome.done():
            # Work that nobody waits for any more may be sound, so it gets a moment to end itself.
            loop.call_at(started + min(seconds, RULE_TIME_LIMIT), worker.interrupt)


async def run_slow_work(request: HTTPConnection, work: Callable[[], _T]) -> _T:
    """Run work that belongs to no table in a thread, within the server's `think_limit`.

    Only a few such pieces of work run at once, and no table ever waits for one.
    """
    slots: asyncio.Semaphore = request.app.state.slow_work_slots
    return await run_in_thread(work, settings_of(request).think_limit, lock=slots)

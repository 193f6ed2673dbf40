"""Running work that may be slow, or that calls a plugin's code and so may never end.

Each piece of work gets a time limit, and never waits for a free thread. The threads are daemons, so
the process never waits for them to exit. A thread that overruns is interrupted, or else it would go
on taking the interpreter's time from every table.
"""

from __future__ import annotations

import asyncio
import contextlib
import ctypes
import logging
import os
import queue
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from starlette.requests import HTTPConnection

from ._refusals import Refusal
from ._settings import settings_of

_T = TypeVar("_T")

RULE_TIME_LIMIT = 4
"""The seconds for work that takes an instant unless a house rule is stuck, such as one move."""
MAX_SLOW_WORK_AT_ONCE = 4
_MAX_IDLE_WORKERS = 8
_LOG = logging.getLogger("pickomino.web")


class TookTooLong(Refusal):
    """The refusal of a request whose work was stopped at its time limit."""

    def __init__(self, seconds: float) -> None:
        """Make the refusal that says that work was stopped after that many seconds."""
        super().__init__("rule_failed", words="took_too_long", seconds=f"{seconds:g}")


class _Interrupted(BaseException):
    """The exception that stops a thread. A plugin's `except Exception` does not catch it."""


class _Worker:
    """A daemon thread that calls one function after another, until it is interrupted."""

    def __init__(self) -> None:
        """Start a daemon thread that waits for jobs on an empty queue."""
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._is_interrupted = False
        self._lock = threading.Lock()  # It keeps an interruption from hitting the next job.
        self._thread = threading.Thread(target=self._run_jobs, daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[], _T]) -> Future[_T]:
        """Have the thread call `work`, and return the future of its result."""
        outcome: Future[_T] = Future()
        outcome.set_running_or_notify_cancel()  # So that it cannot be cancelled any more.
        self._jobs.put((work, outcome))
        return outcome

    def interrupt(self, outcome: Future[Any]) -> None:
        """Stop this worker's thread by raising an exception in it, unless `outcome` is done.

        `outcome` is the future that `submit` returned for the job that is to be stopped.
        """
        with self._lock:
            if not outcome.done() and hasattr(ctypes, "pythonapi"):  # Only CPython can do it.
                self._is_interrupted = True
                thread, error = (
                    ctypes.c_ulong(self._thread.ident or 0),
                    ctypes.py_object(_Interrupted),
                )
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _run_jobs(self) -> None:
        """Run queued jobs, and rejoin the idle pool after each, until interrupted or it is full."""
        with contextlib.suppress(_Interrupted):  # It may arrive just after a job has ended.
            while True:
                _call_and_report(*self._jobs.get())
                with self._lock:
                    if self._is_interrupted or len(_idle_workers) >= _MAX_IDLE_WORKERS:
                        return
                    _idle_workers.append(self)


# Threads are used again, since starting one holds up the event loop until the system runs it.
_idle_workers: list[_Worker] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle_workers.clear)  # A fork has none of the threads.


def _take_worker() -> _Worker:
    """Remove an idle worker thread from the pool and return it, or start one if none is idle."""
    try:
        return _idle_workers.pop()
    except IndexError:
        return _Worker()


def _call_and_report(work: Callable[[], _T], outcome: Future[_T]) -> None:
    """Give the future the result or the error of `work`. If it is interrupted, log where it was."""
    try:
        outcome.set_result(work())
    except _Interrupted as interruption:
        place = traceback.extract_tb(interruption.__traceback__)[-3:]
        lines = "".join(traceback.format_list(place)).rstrip()
        _LOG.warning("a bot or a house rule took too long, and was stopped at:\n%s", lines)
    except BaseException as error:
        outcome.set_exception(error)


async def run_in_thread(
    work: Callable[[], _T], seconds: float, *, lock: asyncio.Lock | asyncio.Semaphore | None = None
) -> _T:
    """Call `work` in a thread and return its result, or raise `TookTooLong` after those seconds.

    :param lock: is held meanwhile. The time spent waiting for it counts towards the limit.
    """
    try:
        async with asyncio.timeout(seconds) as limit, lock or contextlib.nullcontext():
            return await _run_until_cancelled(work, min(seconds, RULE_TIME_LIMIT))
    except TimeoutError:
        if limit.expired():
            raise TookTooLong(seconds) from None
        raise


async def _run_until_cancelled(work: Callable[[], _T], least_seconds: float) -> _T:
    """Call `work` in a thread, and return its result.

    If the caller is cancelled, the thread is interrupted, but not before it has run for
    `least_seconds` in all.
    """
    loop, worker = asyncio.get_running_loop(), _take_worker()
    outcome, started = worker.submit(work), loop.time()
    try:
        return await asyncio.wrap_future(outcome)
    except asyncio.CancelledError:
        # Work that nobody waits for any more may be sound, so it gets a moment to end by itself.
        loop.call_at(started + least_seconds, worker.interrupt, outcome)
        raise


async def run_slow_work(request: HTTPConnection, work: Callable[[], _T]) -> _T:
    """Run work that belongs to no table in a thread, within the server's `think_limit`.

    Only a few such pieces of work run at once, and no table ever waits for one.
    """
    slots: asyncio.Semaphore = request.app.state.slow_work_slots
    return await run_in_thread(work, settings_of(request).think_limit, lock=slots)

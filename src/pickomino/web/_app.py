"""Putting the ASGI application together, and running it on Uvicorn."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import logging
import math
import os
import socket
import sys
from collections.abc import AsyncIterator, Iterable, Mapping

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware

import pickomino as pk
from pickomino import rooms
from pickomino.bots import Bot

from . import (
    _analysis_routes,
    _files,
    _history_routes,
    _replay_routes,
    _rules_routes,
    _socket,
    _table_routes,
)
from ._guards import MAX_MESSAGE_BYTES
from ._idle_connections import IdleClosingProtocol
from ._middleware import RequestFilter, to_host_name
from ._open_tables import OpenTables
from ._refusals import EXCEPTION_HANDLERS
from ._settings import Settings
from ._store import Store
from ._threads import MAX_SLOW_WORK_AT_ONCE, RULE_TIME_LIMIT

_MODULES_WITH_ROUTES = (
    _table_routes,
    _socket,
    _history_routes,
    _replay_routes,
    _rules_routes,
    _analysis_routes,
    _files,  # It comes last, since its last routes match any address.
)


def make_app(
    data: str | os.PathLike[str],
    *,
    lan: bool = False,
    allowed_hosts: Iterable[str] = (),
    pace: float = 0.9,
    away_after: float = 60,
    think_limit: float = 60,
    house_rules: Iterable[pk.HouseRule] = (),
    bots: Mapping[str, Bot] | None = None,
) -> Starlette:
    """Return the online table as an ASGI application. It runs in one process, under any path.

    >>> from pickomino import web
    >>> web.make_app("tables.sqlite", allowed_hosts=["annpc.fritz.box"])
    <starlette.applications.Starlette ...>

    :param data: the SQLite file. It is opened when the lifespan starts, or at the first request.
    :param lan: answer under this machine's name and any IP address, as well as ``localhost``.
    :param allowed_hosts: further names to answer under.
    :param pace: the seconds between a bot's actions.
    :param away_after: the seconds after which the others may go on without someone.
    :param think_limit: the seconds after which a bot's choice, a hint or a review is stopped.
    :param house_rules: the rules that a host may choose, and that tables and uploads may name.
    :param bots: your own bots by name. They can sit wherever the library's do.
    """
    if not (math.isfinite(pace) and 0 < away_after < math.inf and 0 < think_limit < math.inf):
        raise pk.PickominoError(
            "the pace, the time until someone is away and the limit on thinking must be seconds"
        )
    host_names = {to_host_name(name) for name in allowed_hosts}
    settings = Settings(
        pace=pace,
        away_after=away_after,
        think_limit=think_limit,
        house_rules=pk.Rules(house_rules=house_rules).house_rules,
        bots=rooms.Room(bots={} if bots is None else bots).bots,
    )

    # The database opens on first use, since an application that mounts this one may not run the
    # lifespan below.
    @functools.cache
    def open_tables() -> OpenTables:
        """Return the server's registry of its tables, opening the database on the first call."""
        return OpenTables(Store(data), settings)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        """Open the database and its latest tables at startup, and close them at shutdown."""
        with contextlib.closing(open_tables()) as tables:
            try:
                await asyncio.wait([tables.reopening], timeout=RULE_TIME_LIMIT)
                yield
            finally:
                open_tables.cache_clear()

    app = Starlette(
        routes=[route for module in _MODULES_WITH_ROUTES for route in module.ROUTES],
        middleware=[Middleware(RequestFilter, lan=lan, host_names=host_names)],
        exception_handlers=EXCEPTION_HANDLERS,
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # Its redirects are absolute, and lose a proxy's prefix.
    app.state.open_tables = open_tables
    app.state.settings = settings
    app.state.house_rules = settings.house_rules
    app.state.slow_work_slots = asyncio.Semaphore(MAX_SLOW_WORK_AT_ONCE)
    return app


def serve(
    port: int = 8000,
    *,
    data: str | os.PathLike[str] | None = None,
    lan: bool = False,
    allowed_hosts: Iterable[str] = (),
    pace: float = 0.9,
    away_after: float = 60,
    think_limit: float = 60,
    house_rules: Iterable[pk.HouseRule] = (),
    bots: Mapping[str, Bot] | None = None,
) -> None:
    """Serve the online table on that port until Ctrl-C, as ``pickomino serve`` does.

    It prints the address to open. The arguments are passed on to :func:`make_app`.

    >>> from pickomino import web
    >>> web.serve(8080, lan=True)  # doctest: +SKIP

    :param data: by default ``pickomino-tables-PORT.sqlite``.
    :param lan: also listen on every network interface, and not on loopback alone.
    :raises PickominoError: if the database cannot be used.
    """
    if not 0 <= port <= 65535:
        raise pk.PickominoError("the port must be from 0 to 65535")
    data = data or f"pickomino-tables-{port}.sqlite"
    host_names = [to_host_name(name) for name in allowed_hosts]
    app = make_app(
        data,
        lan=lan,
        allowed_hosts=host_names,
        pace=pace,
        away_after=away_after,
        think_limit=think_limit,
        house_rules=house_rules,
        bots=bots,
    )
    Store(data).close()  # A fault is then a plain message, and not Uvicorn's traceback.
    name = [*host_names, socket.gethostname()][0] if lan else "127.0.0.1"
    print(f"Open http://{name}:{port}/ and press Ctrl-C to stop.", flush=True)
    logging.getLogger("uvicorn.error").addFilter(_is_not_about_a_cancelled_request)
    # A busy thread, such as a looping bot's, then keeps the event loop waiting for less long.
    sys.setswitchinterval(0.001)
    uvicorn.run(
        app,
        host="0.0.0.0" if lan else "127.0.0.1",
        port=port,
        workers=1,  # Whatever WEB_CONCURRENCY says, the tables live in one process.
        http=IdleClosingProtocol,
        log_level="warning",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        # These pings find the dead connections of programs that do not answer our own pulses.
        ws_ping_interval=3,
        ws_ping_timeout=7,
        timeout_graceful_shutdown=2,
    )


def _is_not_about_a_cancelled_request(record: logging.LogRecord) -> bool:
    """Return false for the traceback that Uvicorn logs of each request that Ctrl-C cuts short."""
    return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)

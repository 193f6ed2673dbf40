"""Putting the app together, and running it."""

from __future__ import annotations

import contextlib
import functools
import math
import os
import socket
from collections.abc import AsyncIterator, Iterable, Mapping

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware

import pickomino as pk
from pickomino import rooms
from pickomino.bots import Bot

from . import _evening_routes, _files, _replay_routes, _room_routes, _rules_routes, _socket
from ._connections import ImpatientProtocol
from ._guards import MAX_MESSAGE
from ._hall import Hall, Settings
from ._hosts import Safeguards, to_host
from ._refusals import HANDLERS
from ._store import Store


def make_app(
    data: str | os.PathLike[str],
    *,
    lan: bool = False,
    allowed_hosts: Iterable[str] = (),
    pace: float = 0.9,
    away_after: float = 60,
    house_rules: Iterable[pk.HouseRule] = (),
    bots: Mapping[str, Bot] | None = None,
) -> Starlette:
    """The table as an ASGI application, for one process. It works under any path.

    >>> from pickomino import web
    >>> web.make_app("tables.sqlite", allowed_hosts=["annpc.fritz.box"])
    <starlette.applications.Starlette ...>

    :param data: the SQLite file, which is open from the lifespan's start or the first request.
    :param lan: answer under this machine's name and any IP address, beside ``localhost``.
    :param allowed_hosts: further names to answer under.
    :param pace: the seconds between a bot's actions.
    :param away_after: the seconds until the others may go on without someone.
    :param house_rules: those that a host may choose, and that stored tables and uploads may name.
    :param bots: your own by name, which sit wherever ours do.
    """
    if not (math.isfinite(pace) and 0 < away_after < math.inf):
        raise pk.PickominoError("the pace and the time until someone is away must be seconds")
    names = {to_host(name) for name in allowed_hosts}
    settings = Settings(
        pace=pace,
        away_after=away_after,
        house_rules=pk.Rules(house_rules=house_rules).house_rules,
        bots=rooms.Room(bots={} if bots is None else bots).bots,
    )

    @functools.cache
    def open_hall() -> Hall:
        """At the first need, since an application that mounts this one runs no lifespan for it."""
        return Hall(Store(data), settings)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with contextlib.closing(open_hall()):
            try:
                yield
            finally:
                open_hall.cache_clear()

    modules = (_room_routes, _socket, _evening_routes, _replay_routes, _rules_routes, _files)
    app = Starlette(
        routes=[route for module in modules for route in module.ROUTES],
        middleware=[Middleware(Safeguards, lan=lan, names=names)],
        exception_handlers=HANDLERS,
        lifespan=lifespan,
    )
    app.state.open_hall = open_hall
    app.state.house_rules, app.state.bots = settings.house_rules, settings.bots
    return app


def serve(
    port: int = 8000,
    *,
    data: str | os.PathLike[str] | None = None,
    lan: bool = False,
    allowed_hosts: Iterable[str] = (),
    pace: float = 0.9,
    away_after: float = 60,
    house_rules: Iterable[pk.HouseRule] = (),
    bots: Mapping[str, Bot] | None = None,
) -> None:
    """Run :func:`make_app` on Uvicorn until Ctrl-C, as ``pickomino serve`` does.

    >>> from pickomino import web
    >>> web.serve(8080, lan=True)  # doctest: +SKIP

    :param data: by default ``pickomino-tables-PORT.sqlite``.
    :param lan: also listen on every network interface, and not on loopback alone.
    :raises PickominoError: if the database cannot be used.
    """
    if not 0 <= port <= 65535:
        raise pk.PickominoError("the port must be from 0 to 65535")
    data, names = data or f"pickomino-tables-{port}.sqlite", list(map(to_host, allowed_hosts))
    app = make_app(
        data,
        lan=lan,
        allowed_hosts=names,
        pace=pace,
        away_after=away_after,
        house_rules=house_rules,
        bots=bots,
    )
    Store(data).close()  # A fault is then a plain message, and not Uvicorn's traceback.
    name = [*names, socket.gethostname()][0] if lan else "127.0.0.1"
    print(f"Open http://{name}:{port}/ and press Ctrl-C to stop.", flush=True)
    uvicorn.run(
        app,
        host="0.0.0.0" if lan else "127.0.0.1",
        port=port,
        workers=1,  # Whatever WEB_CONCURRENCY says: the tables live in one process.
        http=ImpatientProtocol,
        log_level="warning",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )

"""Putting the app together, and running it."""

from __future__ import annotations

import contextlib
import math
import os
import socket
from collections.abc import AsyncIterator, Iterable

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware

import pickomino as pk

from . import _evening_routes, _files, _live, _replay_routes, _room_routes, _rules_routes
from ._connections import ImpatientProtocol
from ._guards import MAX_MESSAGE
from ._hall import Hall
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
) -> Starlette:
    """The table as an ASGI application, for one process of a server that runs its lifespan.

    >>> from pickomino import web
    >>> web.make_app("tables.sqlite", allowed_hosts=["annpc.fritz.box"])
    <starlette.applications.Starlette ...>

    :param data: the SQLite file, which is open while the application runs.
    :param lan: answer under this machine's name and any IP address, beside ``localhost``.
    :param allowed_hosts: further names to answer under.
    :param pace: the seconds between a bot's actions.
    :param away_after: the seconds until the others may go on without someone.
    """
    if not (math.isfinite(pace) and 0 < away_after < math.inf):
        raise pk.PickominoError("the pace and the time until someone is away must be seconds")
    names = {to_host(name) for name in allowed_hosts}

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Hall]]:
        with (
            contextlib.closing(Store(data)) as store,
            contextlib.closing(Hall(store, pace, away_after)) as hall,
        ):
            yield {"hall": hall}

    modules = (_room_routes, _live, _evening_routes, _replay_routes, _rules_routes, _files)
    return Starlette(
        routes=[route for module in modules for route in module.ROUTES],
        middleware=[Middleware(Safeguards, lan=lan, names=names)],
        exception_handlers=HANDLERS,
        lifespan=lifespan,
    )


def serve(
    port: int = 8000,
    *,
    data: str | os.PathLike[str] | None = None,
    lan: bool = False,
    allowed_hosts: Iterable[str] = (),
    pace: float = 0.9,
    away_after: float = 60,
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
    app = make_app(data, lan=lan, allowed_hosts=names, pace=pace, away_after=away_after)
    Store(data).close()  # A fault is then a plain message, and not Uvicorn's traceback.
    name = [*names, socket.gethostname()][0] if lan else "127.0.0.1"
    print(f"Open http://{name}:{port}/ and press Ctrl-C to stop.", flush=True)
    uvicorn.run(
        app,
        host="0.0.0.0" if lan else "127.0.0.1",
        port=port,
        http=ImpatientProtocol,
        log_level="warning",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )

"""An online Pickomino table that friends can join."""

import argparse
import contextlib
import socket
import sqlite3
from pathlib import Path

import guards
import plain_routes
import room_routes
import uvicorn
from hall import Hall
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from store import Store

from pickomino import svg

STATIC = Path(__file__).resolve().parent / "static"
PACE = 0.9


async def page(request):
    return FileResponse(STATIC / "index.html")


def pictures_by(render):
    async def piece(request):
        kept_a_day = {"Cache-Control": "max-age=86400"}
        return Response(render(**request.path_params), 200, kept_a_day, "image/svg+xml")

    return piece


def make_app(store, *, lan=False, pace=PACE):
    @contextlib.asynccontextmanager
    async def lifespan(_):
        with contextlib.closing(Hall(store, pace)) as hall:
            yield {"hall": hall}

    return Starlette(
        routes=[
            Route("/", page),
            Route("/pieces/die/{face}", pictures_by(svg.render_die)),
            Route("/pieces/tile/{number:int}/{worms:int}", pictures_by(svg.render_tile)),
            Mount("/static", StaticFiles(directory=STATIC)),
            *room_routes.ROUTES,
            *plain_routes.ROUTES,
        ],
        middleware=[Middleware(guards.Safeguards, lan=lan)],
        exception_handlers=guards.HANDLERS,
        lifespan=lifespan,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", nargs="?", type=int, default=8000)
    parser.add_argument("--lan", action="store_true", help="let the local network join")
    parser.add_argument("--data", metavar="FILE", help="default pickomino-tables-PORT.sqlite")
    parser.add_argument("--pace", type=float, default=PACE, help="seconds between a bot's actions")
    options = parser.parse_args()
    data = options.data or f"pickomino-tables-{options.port}.sqlite"
    try:
        store = Store(data)
    except (OSError, sqlite3.Error) as error:
        parser.exit(1, f"cannot use {data}: {error}\n")
    name = socket.gethostname() if options.lan else "127.0.0.1"
    print(f"Open http://{name}:{options.port}/ and press Ctrl-C to stop.", flush=True)
    uvicorn.run(
        make_app(store, lan=options.lan, pace=options.pace),
        host="0.0.0.0" if options.lan else "127.0.0.1",
        port=options.port,
        log_level="warning",
        ws_max_size=guards.MAX_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )


if __name__ == "__main__":
    main()

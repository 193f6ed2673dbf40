"""The page, its scripts and the pictures of its pieces."""

from __future__ import annotations

import re
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from pickomino import svg

from ._guards import number_in
from ._refusals import STATIC

# Not left to `mimetypes`, which on Windows believes the registry. That may call a script text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
}
_FILES = {
    path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES
}
_PUNCTUATION = re.compile(r"\W*")


async def page(request: Request) -> Response:
    return _sent(_FILES["index.html"])


async def mended_link(request: Request) -> Response:
    """A link that has picked up a sentence's punctuation still leads to the page.

    The way there is relative, like every address in the page, so it holds under any prefix.
    """
    rest = request.path_params.get("rest", "/")
    if not _PUNCTUATION.fullmatch(rest):
        raise HTTPException(404)
    return RedirectResponse("../" if rest == "/" else "./")


async def static(request: Request) -> Response:
    if request.path_params["name"] not in _FILES:
        raise HTTPException(404)
    return _sent(_FILES[request.path_params["name"]])


async def die(request: Request) -> Response:
    return _picture(svg.render_die(request.path_params["face"]))


async def tile(request: Request) -> Response:
    number, worms = (number_in(request.path_params[name]) for name in ("number", "worms"))
    return _picture(svg.render_tile(number, worms))


def _sent(path: Path) -> Response:
    return FileResponse(path, media_type=_TYPES[path.suffix])


def _picture(drawn: str) -> Response:
    return Response(drawn, 200, {"Cache-Control": "max-age=86400"}, "image/svg+xml")


ROUTES: list[BaseRoute] = [
    Route("/pieces/die/{face}", die),
    Route("/pieces/tile/{number}/{worms}", tile),
    Route("/static/{name:path}", static),
    Route("/", page),
    Route("/{rest}", mended_link),
    Route("//", mended_link),
]

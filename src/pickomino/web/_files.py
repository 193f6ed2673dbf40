"""The routes that serve the page, its scripts and the pictures of its pieces.

Every address that they give is relative, so that it holds under any prefix.
"""

from __future__ import annotations

import base64
import hashlib
import re
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from pickomino import svg

from ._guards import number_in
from ._refusals import STATIC

# These are not left to `mimetypes`, which on Windows believes a registry that may be wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
}
_STATIC_FILES: dict[str, Path] = {
    path.relative_to(STATIC).as_posix(): path
    for path in STATIC.rglob("*")
    if path.suffix in _MEDIA_TYPES
}
_PUNCTUATION = re.compile(r"\W*")

# A proxy passes both /games and /games/ on as /, so only the browser can tell that the slash is
# missing. Without it, no relative address works, and so this script cannot be a file of its own.
_SLASH_SCRIPT = (
    '{ const path = location.pathname.replace(/[/]*$/, "/"); if (path !== location.pathname)'
    " location.replace(location.origin + path + location.search + location.hash); }"
)
SLASH_SCRIPT_HASH = (
    f"sha256-{base64.b64encode(hashlib.sha256(_SLASH_SCRIPT.encode()).digest()).decode()}"
)


async def get_page(request: Request) -> Response:
    """Respond with `index.html`, adding a script that gives the browser's URL its final slash."""
    html = _STATIC_FILES["index.html"].read_text("utf-8")
    return HTMLResponse(html.replace("<title>", f"<script>{_SLASH_SCRIPT}</script><title>", 1))


async def get_static_file(request: Request) -> Response:
    path = _STATIC_FILES.get(request.path_params["name"])
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])


async def get_die_picture(request: Request) -> Response:
    return _svg_response(svg.render_die(request.path_params["face"]))


async def get_tile_picture(request: Request) -> Response:
    number, worms = (number_in(request.path_params[name]) for name in ("number", "worms"))
    return _svg_response(svg.render_tile(number, worms))


async def redirect_without_punctuation(request: Request) -> Response:
    """Redirect to the main page if the URL's last part is only punctuation, or else raise a 404.

    A link may pick up such an ending, as in `/).`, from the sentence around it.
    """
    if not _PUNCTUATION.fullmatch(request.path_params["rest"]):
        raise HTTPException(404)
    return RedirectResponse("./")


async def redirect_without_final_slash(request: Request) -> Response:
    last_part = request.path_params["path"].rpartition("/")[2]
    query = f"?{request.url.query}" if request.url.query else ""
    return RedirectResponse(f"../{quote(last_part)}{query}")


def _svg_response(picture: str) -> Response:
    return Response(picture, 200, {"Cache-Control": "max-age=86400"}, "image/svg+xml")


ROUTES: list[BaseRoute] = [
    Route("/pieces/die/{face}", get_die_picture),
    Route("/pieces/tile/{number}/{worms}", get_tile_picture),
    Route("/static/{name:path}", get_static_file),
    Route("/", get_page),
    Route("/{rest}", redirect_without_punctuation),
    Route("/{path:path}/", redirect_without_final_slash, methods=["GET", "POST"]),
]

"""The routes that look back on a table's games."""

from __future__ import annotations

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from ._hall import table_of
from ._refusals import Refusal, language_of
from ._reviews import review_of


async def reviewed(request: Request) -> Response:
    table = table_of(request)
    if table.room.mover:
        raise Refusal("not_over")
    return JSONResponse(await run_in_threadpool(review_of, table.game, language_of(request)))


ROUTES: list[BaseRoute] = [Route("/api/rooms/{key}/review", reviewed)]

"""The routes for uploaded records. Nothing is stored."""

from __future__ import annotations

import io
import itertools
from collections.abc import Awaitable, Callable, Iterator
from typing import TypedDict

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from pickomino import records

from ._guards import body_of, number_in
from ._limits import MAX_RECORD_BYTES, MAX_TURNS, check_length, too_long
from ._refusals import Refusal, language_of
from ._replays import Replay, replay_of
from ._reviews import review_of

_GZIP = b"\x1f\x8b"


class Listed(TypedDict):
    """One of an upload's games."""

    number: int
    names: list[str]
    tags: dict[str, str]


def uploading(
    answer: Callable[[Request, Iterator[records.Entry]], object],
) -> Callable[[Request], Awaitable[Response]]:
    """A route from a function of the upload's games, which runs beside the event loop."""

    async def route(request: Request) -> Response:
        upload = await body_of(request, MAX_RECORD_BYTES)
        if upload.startswith(_GZIP):  # Unpacked, it could be a thousand times the limit.
            raise Refusal("unreadable", words="packed")
        games = records.scan(io.BytesIO(upload))
        return await run_in_threadpool(lambda: JSONResponse(answer(request, games)))

    return route


@uploading
def listing(request: Request, games: Iterator[records.Entry]) -> dict[str, list[Listed]]:
    listed: list[Listed] = [
        {"number": each.number, "names": list(each.names), "tags": dict(each.tags)}
        for each in games
    ]
    return {"games": listed}


@uploading
def replay(request: Request, games: Iterator[records.Entry]) -> Replay:
    return replay_of(_chosen(request, games), language_of(request))


@uploading
def reviewed(request: Request, games: Iterator[records.Entry]) -> object:
    return review_of(_chosen(request, games).game, language_of(request))


def _chosen(request: Request, games: Iterator[records.Entry]) -> records.Record:
    if "game" in request.query_params:
        number = number_in(request.query_params["game"])
        entry = next((each for each in games if each.number == number), None)
        if entry is None:
            raise Refusal("no_such_game")
    else:
        found = list(itertools.islice(games, 2))
        if len(found) != 1:
            raise Refusal("unreadable", words="several_games" if found else "no_game")
        entry = found[0]
    if entry.turns > MAX_TURNS:
        raise too_long()
    record = entry.record()
    check_length(record.game)
    return record


ROUTES: list[BaseRoute] = [
    Route("/api/replay", replay, methods=["POST"]),
    Route("/api/replay/games", listing, methods=["POST"]),
    Route("/api/replay/review", reviewed, methods=["POST"]),
]

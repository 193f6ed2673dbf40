"""The routes that look back on a table's games."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from weakref import WeakKeyDictionary

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from pickomino import records, rooms

from ._guards import number_in
from ._hall import Hall, hall_of, live_table_of, table_of
from ._listings import Games, listed, standings_of
from ._live_table import LiveTable
from ._refusals import Refusal, language_of
from ._replays import replay_of
from ._reviews import review_of


@attrs.define
class _Evening:
    """When a game ends, every page asks at once, and the answer replays all the games."""

    lock: asyncio.Lock = attrs.Factory(asyncio.Lock)
    by_count: dict[int, Games] = attrs.Factory(dict)


_EVENINGS: WeakKeyDictionary[LiveTable, _Evening] = WeakKeyDictionary()


async def listing(request: Request) -> Response:
    live = live_table_of(request)
    evening = _EVENINGS.setdefault(live, _Evening())
    async with evening.lock:
        count = live.table.room.games_started - bool(live.table.room.mover)
        if count not in evening.by_count:
            evening.by_count = {count: await _games(hall_of(request), live.table.key)}
        return JSONResponse(evening.by_count[count])


async def replay(request: Request) -> Response:
    return await _answer(replay_of, await _chosen(request), request)


async def reviewed(request: Request) -> Response:
    return await _answer(review_of, await _chosen(request), request)


async def last_reviewed(request: Request) -> Response:
    room = table_of(request).room
    if room.record is None:
        raise rooms.RoomError("not_started")
    if room.mover:
        raise Refusal("not_over")
    return await _answer(review_of, room.record, request)


async def _games(hall: Hall, key: str) -> Games:
    finished = await hall.records(key)
    games = [listed(int(record.tags["round"]), record) for record in finished]
    return {"games": games, "standings": await run_in_threadpool(standings_of, finished)}


async def _chosen(request: Request) -> records.Record:
    number = number_in(request.path_params["number"])
    return await hall_of(request).record(table_of(request).key, number)


async def _answer(
    build: Callable[[records.Record, str], object], record: records.Record, request: Request
) -> Response:
    return JSONResponse(await run_in_threadpool(build, record, language_of(request)))


_ROOM = "/api/rooms/{key}"
ROUTES: list[BaseRoute] = [
    Route(f"{_ROOM}/games", listing),
    Route(f"{_ROOM}/games/{{number}}", replay),
    Route(f"{_ROOM}/games/{{number}}/review", reviewed),
    Route(f"{_ROOM}/review", last_reviewed),
]

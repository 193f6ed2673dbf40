"""The routes for programs: plain tables, where whoever has the key moves for everyone."""

from __future__ import annotations

import time

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import bots, rooms, wire

from ._guards import field, message_of, optional, to_rules
from ._hall import hall_of, table_of
from ._refusals import Refusal
from ._tables import ANYONE, Table, plain_table
from ._views import download_of, hints_for, picture

_LOG_LINES = 200


async def open_table(request: Request) -> Response:
    message = await message_of(request)
    seats = field(message, "seats", list)
    names = [field(seat, "name", str) for seat in seats]
    playing = [optional(seat, "bot", str) for seat in seats]
    if not set(playing) <= {None, *bots.BOTS}:
        raise rooms.RoomError("unknown_bot")
    game = pk.new_game(names, rules=to_rules(field(message, "rules", str)))
    pk.check_names(names)
    return _view(hall_of(request).open(plain_table(game, playing)), 201)


async def look(request: Request) -> Response:
    return _view(_table(request))


async def act(request: Request) -> Response:
    message = await message_of(request)
    table = _table(request, field(message, "ply", int))
    return _view(hall_of(request).put(table.after(ANYONE, field(message, "action", str))))


async def let_bot_act(request: Request) -> Response:
    message = await message_of(request)
    table = _table(request, field(message, "ply", int))
    if not table.room.bot_to_move:
        raise Refusal("no_bot_to_move")
    return _view(hall_of(request).put(table.with_room(table.room.tick(now=time.time()))))


async def hints(request: Request) -> Response:
    game = _table(request).game
    keys = ("action", "value", "bust_chance")
    hints = [{key: dict(hint)[key] for key in keys} for hint in hints_for(game.state, "lead")]
    return JSONResponse({"ply": game.ply, "hints": hints})


async def download(request: Request) -> Response:
    return download_of(_table(request))


def _table(request: Request, ply: int | None = None) -> Table:
    table = table_of(request)
    if not table.is_plain:  # Or these routes would be a way round its secrets.
        raise Refusal("no_such_table", "that table is reached through /api/rooms")
    if ply is not None and ply != table.game.ply:  # A plain table has one game and no take-backs.
        raise Refusal("stale_ply")
    return table


def _view(table: Table, status: int = 200) -> Response:
    game, bot = table.game, table.room.bot_to_move
    # With a seed, an action is two plies at most.
    seen = wire.view(game, since=game.undo(_LOG_LINES).ply if game.ply > 2 * _LOG_LINES else 0)
    view = {
        **picture(seen),
        "key": table.key,
        "ply": seen["ply"],
        "names": seen["names"],
        "worms": seen["state"]["rules"]["tiles"],
        "bot_to_move": bot,
        "legal": [] if bot else seen["legal_actions"],
        "log": [event["text"] for event in seen["events"][-_LOG_LINES:]],
    }
    return JSONResponse(view, status)


ROUTES: list[BaseRoute] = [
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/tables/{key}", look),
    Route("/api/tables/{key}/action", act, methods=["POST"]),
    Route("/api/tables/{key}/bot", let_bot_act, methods=["POST"]),
    Route("/api/tables/{key}/hints", hints),
    Route("/api/tables/{key}/record", download),
]

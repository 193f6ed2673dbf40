"""The routes of a table, where each seat has a secret."""

from __future__ import annotations

import contextlib
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino.rooms import Room, RoomError

from . import _guards as guards
from ._guards import asker, field, message_of, optional
from ._hall import hall_of, table_of
from ._refusals import Refusal, language_of
from ._tables import STAND_IN, Table
from ._views import download_of, hints_for, table_view

_LONGEST_TURN_LIMIT = 86_400


class _Asked(NamedTuple):
    """A request for a change."""

    room: Room
    who: str
    now: float
    message: object

    @property
    def version(self) -> int | None:
        return optional(self.message, "version", int)

    @property
    def seat(self) -> int:
        return field(self.message, "seat", int)


def changes(change: Callable[[_Asked], Room]) -> Callable[[Request], Awaitable[Response]]:
    async def route(request: Request) -> Response:
        message, table = await message_of(request), _table(request)
        room = change(_Asked(table.room, asker(request), time.time(), message))
        return _stored(request, table.with_room(room))

    return route


async def open_room(request: Request) -> Response:
    message, hall = await message_of(request), hall_of(request)
    rules = guards.to_rules(field(message, "rules", str))
    hints, name = field(message, "hints", bool), guards.name_in(message)
    secret = guards.secret_in(message) or secrets.token_urlsafe(16)
    key = guards.owner_of(f"the table of {secret}")[:32]  # So a repeated request finds it again.
    if key not in hall:
        room = Room(rules=rules, away_after=hall.away_after, stand_in=STAND_IN)
        room = room.join(guards.owner_of(secret), name, now=time.time())
        hall.open(Table(room=room, hints=hints, key=key))
    return JSONResponse({"key": key, "secret": secret}, 201)


async def join(request: Request) -> Response:
    """Someone who has a seat adds further people on their own screen, under the same secret."""
    message, table = await message_of(request), table_of(request)
    name, secret = guards.name_in(message), guards.secret_in(message)
    if secret is None and not table.knows(asker(request)):
        secret = secrets.token_urlsafe(16)
    who = guards.owner_of(secret) if secret else asker(request)
    room = table.claimed_by(who).room.join(who, name, now=time.time())
    if secret is None and room.seats == table.room.seats:  # Not a repeat, which brings its secret.
        raise RoomError("name_taken")
    hall_of(request).put(table.with_room(room))
    return JSONResponse({"secret": secret}, 201)


@changes
def add_bot(asked: _Asked) -> Room:
    room, who, now, message = asked
    bot = field(message, "bot", str)
    has_a_name = optional(message, "name", str) is not None
    name = guards.name_in(message) if has_a_name else _named_after(bot, room)
    return room.add_bot(who, bot, now=now, name=name, version=asked.version)


@changes
def leave(asked: _Asked) -> Room:
    return asked.room.leave(asked.who, asked.seat, now=asked.now, version=asked.version)


@changes
def hand_over(asked: _Asked) -> Room:
    room, who, now, message = asked
    if (bot := optional(message, "bot", str)) is None:
        return room.take_back(who, asked.seat, now=now, version=asked.version)
    return room.hand_over(who, asked.seat, now=now, bot=bot, version=asked.version)


@changes
def resign(asked: _Asked) -> Room:
    return asked.room.resign(asked.who, asked.seat, now=asked.now, version=asked.version)


@changes
def start(asked: _Asked) -> Room:
    return asked.room.start(asked.who, now=asked.now, version=asked.version)


@changes
def set_rules(asked: _Asked) -> Room:
    rules = guards.to_rules(field(asked.message, "rules", str))
    return asked.room.set_rules(asked.who, rules, now=asked.now)


@changes
def set_turn_limit(asked: _Asked) -> Room:
    seconds = optional(asked.message, "seconds", int)
    if seconds is not None and not 1 <= seconds <= _LONGEST_TURN_LIMIT:
        raise Refusal("bad_value", f"the limit must be 1 to {_LONGEST_TURN_LIMIT} seconds")
    return asked.room.set_turn_limit(asked.who, seconds, now=asked.now)


async def set_pace(request: Request) -> Response:
    message, table, who = await message_of(request), _table(request), asker(request)
    room = table.room.visit(who, now=time.time())
    if room.host != who:
        raise RoomError("not_the_host")
    room = attrs.evolve(room, version=room.version + 1)
    return _stored(request, attrs.evolve(table, room=room, fast=field(message, "fast", bool)))


@changes
def act(asked: _Asked) -> Room:
    room, who, now, message = asked
    version, action = field(message, "version", int), field(message, "action", str)
    return room.move(who, pk.parse_action(action), now=now, version=version)


async def look(request: Request) -> Response:
    hall, table, who = hall_of(request), _table(request), asker(request)
    if table.knows(who):
        hall.visit(table.key, who)
    present = hall.present(table.key)
    return JSONResponse(table_view(table_of(request), who, present, language_of(request)))


async def hints(request: Request) -> Response:
    table = table_of(request)
    state = table.game.state
    if not table.hints:
        raise Refusal("no_hints")
    return JSONResponse({"version": table.room.version, "hints": hints_for(state, "win")})


async def download(request: Request) -> Response:
    return download_of(table_of(request))


def _table(request: Request) -> Table:
    table = table_of(request)
    return table.claimed_by(asker(request)) if "Authorization" in request.headers else table


def _named_after(bot: str, room: Room) -> str:
    """As in `greedy`, `greedy 2`."""
    for name in [bot, *(f"{bot} {number}" for number in range(2, len(room.seats) + 2))]:
        with contextlib.suppress(pk.PickominoError):
            pk.check_names([*(seat.name for seat in room.seats if not seat.has_left), name])
            return name
    raise RoomError("unknown_bot")  # Only a name that no bot has can be unfit every time.


def _stored(request: Request, table: Table) -> Response:
    return JSONResponse({"version": hall_of(request).put(table).room.version})


_ROOM = "/api/rooms/{key}"
_POSTS = {
    "seats": join,
    "bots": add_bot,
    "leave": leave,
    "hand-over": hand_over,
    "resign": resign,
    "rules": set_rules,
    "turn-limit": set_turn_limit,
    "pace": set_pace,
    "start": start,
    "action": act,
}
_GETS = {"hints": hints, "record": download}
ROUTES: list[BaseRoute] = [
    Route("/api/rooms", open_room, methods=["POST"]),
    Route(_ROOM, look),
    *(Route(f"{_ROOM}/{path}", route, methods=["POST"]) for path, route in _POSTS.items()),
    *(Route(f"{_ROOM}/{path}", route) for path, route in _GETS.items()),
]

"""The routes of a table, where each seat has a secret."""

from __future__ import annotations

import contextlib
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import odds
from pickomino.rooms import Room, RoomError, RoomReason

from . import _guards as guards
from . import _limits
from ._guards import bearer_of, field, message_of, optional
from ._hall import hall_of, live_table_of, table_of
from ._refusals import Refusal, language_of
from ._tables import STAND_IN, UNCLAIMED, Table
from ._views import download, hints_for, table_view

_LONGEST_TURN_LIMIT = 86_400


class _Asked(NamedTuple):
    """A request for a change."""

    table: Table
    who: str
    now: float
    message: object
    house_rules: tuple[pk.HouseRule, ...]

    @property
    def room(self) -> Room:
        return self.table.room

    @property
    def version(self) -> int | None:
        return optional(self.message, "version", int)

    @property
    def seat(self) -> int:
        return field(self.message, "seat", int)


_Change: TypeAlias = Callable[[_Asked], Room | Table]
_Route: TypeAlias = Callable[[Request], Awaitable[Response]]


def changes(
    watchers_get: RoomReason = "not_the_host", *, asks_a_bot: bool = False
) -> Callable[[_Change], _Route]:
    """Makes a route of a function that gives the changed room, or the changed table."""

    def as_route(change: _Change) -> _Route:
        async def route(request: Request) -> Response:
            message, live = await message_of(request), live_table_of(request)
            house_rules = hall_of(request).settings.house_rules
            if (who := live.table.member(bearer_of(request))) is None:
                raise RoomError(watchers_get)

            def changed(table: Table) -> Table:
                result = change(_Asked(table, who, time.time(), message, house_rules))
                return table.with_room(result) if isinstance(result, Room) else result

            table = await live.request(who, changed, is_slow=asks_a_bot)
            return JSONResponse({"version": table.room.version})

        return route

    return as_route


async def open_room(request: Request) -> Response:
    message, hall = await message_of(request), hall_of(request)
    settings = hall.settings
    rules = guards.to_rules(field(message, "rules", str), settings.house_rules)
    hints, name = field(message, "hints", bool), guards.name_in(message)
    secret = guards.secret_in(message) or secrets.token_urlsafe(16)
    key = guards.owner_of(f"the table of {secret}")[:32]  # So a repeated request finds it again.
    room = Room(rules=rules, away_after=settings.away_after, stand_in=STAND_IN, bots=settings.bots)
    room = room.join(guards.owner_of(secret), name, now=time.time())
    await hall.open(Table(room=room, hints=hints, key=key))
    return JSONResponse({"key": key, "secret": secret}, 201)


async def join(request: Request) -> Response:
    """Someone who has a seat adds further people on their own screen, under the same secret."""
    message, live = await message_of(request), live_table_of(request)
    name, secret = guards.name_in(message), guards.secret_in(message)
    who = live.table.member(bearer_of(request))
    if secret or who is None or not live.table.knows(who):
        secret = secret or secrets.token_urlsafe(16)
        who = guards.owner_of(secret)

    def seated(table: Table) -> Table:
        room = table.room.join(who, name, now=time.time(), next_game=True)
        if not secret and room.seats == table.room.seats:  # A repeat would bring its secret.
            raise RoomError("name_taken")
        return table.with_room(room)

    await live.request(who, seated)
    return JSONResponse({"secret": secret}, 201)


@changes("not_your_seat")
def come_back(asked: _Asked) -> Room:
    room, who, now = asked.room, asked.who, asked.now
    seat = next((each for each in room.seats if each.id == asked.seat), None)
    if seat is None or seat.owner != who:
        raise RoomError("not_your_seat" if seat else "no_such_seat")
    if seat.was_removed or seat.has_resigned:
        raise RoomError("seat_given_up")
    return room.join(who, seat.name, now=now)


@changes(asks_a_bot=True)
def add_bot(asked: _Asked) -> Room:
    bot = _known_bot(field(asked.message, "bot", str), asked.room)
    has_a_name = optional(asked.message, "name", str) is not None
    name = guards.name_in(asked.message) if has_a_name else _named_after(bot, asked.room)
    return asked.room.add_bot(asked.who, bot, now=asked.now, name=name, version=asked.version)


@changes()
def leave(asked: _Asked) -> Room:
    return asked.room.leave(asked.who, asked.seat, now=asked.now, version=asked.version)


@changes(asks_a_bot=True)
def hand_over(asked: _Asked) -> Room:
    room, who, now = asked.room, asked.who, asked.now
    if (bot := optional(asked.message, "bot", str)) is None:
        return room.take_back(who, asked.seat, now=now, version=asked.version)
    return room.hand_over(
        who, asked.seat, now=now, bot=_known_bot(bot, room), version=asked.version
    )


@changes("not_your_seat")
def resign(asked: _Asked) -> Room:
    return asked.room.resign(asked.who, asked.seat, now=asked.now, version=asked.version)


@changes()
def start(asked: _Asked) -> Room:
    room = asked.room if optional(asked.message, "rules", str) is None else _with_rules(asked)
    room = room.start(asked.who, now=asked.now, version=asked.version)
    if room.games_started > _limits.MAX_GAMES_AT_A_TABLE:
        raise Refusal("too_many_games", limit=_limits.MAX_GAMES_AT_A_TABLE)
    return room


@changes()
def set_rules(asked: _Asked) -> Room:
    return _with_rules(asked)


@changes()
def set_turn_limit(asked: _Asked) -> Room:
    seconds = optional(asked.message, "seconds", int)
    if seconds is not None and not 1 <= seconds <= _LONGEST_TURN_LIMIT:
        raise Refusal("bad_value", f"the limit must be 1 to {_LONGEST_TURN_LIMIT} seconds")
    return asked.room.set_turn_limit(asked.who, seconds, now=asked.now)


@changes()
def set_pace(asked: _Asked) -> Table:
    room = asked.room.visit(asked.who, now=asked.now)
    if room.host != asked.who:
        raise RoomError("not_the_host")
    room = attrs.evolve(room, version=room.version + 1)
    return attrs.evolve(asked.table, room=room, fast=field(asked.message, "fast", bool))


@changes("not_seated")
def act(asked: _Asked) -> Room:
    version, action = field(asked.message, "version", int), field(asked.message, "action", str)
    return asked.room.move(asked.who, pk.parse_action(action), now=asked.now, version=version)


async def look(request: Request) -> Response:
    live = live_table_of(request)
    who = live.table.member(bearer_of(request))
    if who and (live.table.knows(who) or live.table.knows(UNCLAIMED)):
        await live.visit(who)
    return JSONResponse(table_view(live, who, language_of(request)))


async def hints(request: Request) -> Response:
    table = table_of(request)
    state = table.game.state
    if not table.hints:
        raise Refusal("no_hints")
    objective = odds.hint_objective(state)
    found = await run_in_threadpool(hints_for, state, objective)
    return JSONResponse({"version": table.room.version, "objective": objective, "hints": found})


async def download_the_game(request: Request) -> Response:
    table = table_of(request)
    if (record := table.room.record) is None:
        raise RoomError("not_started")
    return download(table, [record])


async def download_all_games(request: Request) -> Response:
    table = table_of(request)
    if not (games := await hall_of(request).records(table.key)):
        raise Refusal("not_over", words="no_finished_game")
    return await run_in_threadpool(download, table, games)


def _with_rules(asked: _Asked) -> Room:
    rules = guards.to_rules(field(asked.message, "rules", str), asked.house_rules)
    return asked.room.set_rules(asked.who, rules, now=asked.now)


def _known_bot(bot: str, room: Room) -> str:
    if bot not in room.bots:
        raise Refusal("unknown_bot", bots=", ".join(room.bots))
    return bot


def _named_after(bot: str, room: Room) -> str | None:
    """As in `greedy`, `greedy 2`. If no such name will do, the room finds one."""
    for name in [bot, *(f"{bot} {number}" for number in range(2, len(room.seats) + 2))]:
        with contextlib.suppress(pk.PickominoError):
            pk.check_names([*(seat.name for seat in room.seats if not seat.has_left), name])
            return name
    return None


_ROOM = "/api/rooms/{key}"
_POSTS = {
    "seats": join,
    "return": come_back,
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
_GETS = {"hints": hints, "record": download_the_game, "records": download_all_games}
ROUTES: list[BaseRoute] = [
    Route("/api/rooms", open_room, methods=["POST"]),
    Route(_ROOM, look),
    *(Route(f"{_ROOM}/{path}", route, methods=["POST"]) for path, route in _POSTS.items()),
    *(Route(f"{_ROOM}/{path}", route) for path, route in _GETS.items()),
]

"""The routes that open, show and change a table. A visitor's secret says which seats are theirs."""

from __future__ import annotations

import contextlib
import secrets
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import odds
from pickomino.rooms import Room, RoomError, RoomReason

from . import _guards as guards
from ._guards import bearer_secret, field, message_of, optional
from ._limits import MAX_GAMES_AT_A_TABLE
from ._open_tables import open_tables_of, requested_table
from ._refusals import Refusal, language_of
from ._settings import settings_of
from ._table import STAND_IN, UNCLAIMED, Table
from ._threads import RULE_TIME_LIMIT, run_in_thread
from ._views import hints_for, table_view

_LONGEST_TURN_LIMIT = 86_400
_SECONDS_TO_TRY_A_BOT = 60  # A room tries a built-in bot before seating it, which loads its solver.


class _ChangeRequest(NamedTuple):
    """A member's request to change a table, with the table as it is when their turn comes."""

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
        """The room's version that the member last saw, if the message gives it."""
        return optional(self.message, "version", int)

    @property
    def seat(self) -> int:
        """The id of the seat that the message names."""
        return field(self.message, "seat", int)


_Change: TypeAlias = Callable[[_ChangeRequest], Room | Table]
_Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]


def _change_route(
    refusal_for_watchers: RoomReason = "not_the_host", *, thread_limit: float | None = None
) -> Callable[[_Change], _Endpoint]:
    """Return a decorator that makes an HTTP endpoint of a function that changes a room or table.

    The endpoint stores what the function returns, and responds with the room's new version.

    :param refusal_for_watchers: the reason with which a request without a valid secret is refused.
    :param thread_limit: run the function in a thread for at most so many seconds.
    """

    def decorate(change: _Change) -> _Endpoint:
        """Return an HTTP endpoint that applies `change` to the table in the request's URL."""

        async def endpoint(request: Request) -> Response:
            """Apply a member's change to the table in the URL, and respond with its version."""
            message, house_rules = await message_of(request), settings_of(request).house_rules
            live = await requested_table(request)
            who = live.table.member_with_secret(bearer_secret(request))
            if who is None:
                raise RoomError(refusal_for_watchers)

            def change_table(table: Table) -> Table:
                """Return the table after calling the route's `change` with the member's request."""
                result = change(_ChangeRequest(table, who, time.time(), message, house_rules))
                return table.with_room(result) if isinstance(result, Room) else result

            table = await live.request(who, change_table, thread_limit=thread_limit)
            return JSONResponse({"version": table.room.version})

        return endpoint

    return decorate


async def create_table(request: Request) -> Response:
    """Create a table with the sender as its host, and respond with its key and their secret."""
    message, settings = await message_of(request), settings_of(request)
    rules = guards.to_rules(field(message, "rules", str), settings.house_rules)
    hints, name = field(message, "hints", bool), guards.name_in(message)
    secret = guards.secret_in(message) or secrets.token_urlsafe(16)
    key = guards.owner_of(f"the table of {secret}")[:32]  # So a repeated request finds it again.
    room = Room(rules=rules, away_after=settings.away_after, stand_in=STAND_IN, bots=settings.bots)
    room = room.join(guards.owner_of(secret), name, now=time.time())
    await open_tables_of(request).create(Table(room=room, hints=hints, key=key))
    return JSONResponse({"key": key, "secret": secret}, 201)


async def delete_table(request: Request) -> Response:
    """Delete the table in the URL with all its games, and respond `{}`. Only its host may ask."""
    await message_of(request)  # As for any change, it must be JSON, which no plain form can send.
    live = await requested_table(request)
    who = live.table.member_with_secret(bearer_secret(request))
    if who is None:
        raise RoomError("not_the_host")
    await live.delete(who)
    return JSONResponse({})


async def take_seat(request: Request) -> Response:
    """Seat a person under the request's `name` at the table in the URL. Respond with a `secret`.

    That is a newcomer's token for later requests. It is null if a member adds a further seat under
    the token that they have.
    """
    message = await message_of(request)
    live = await requested_table(request)
    name, new_secret = guards.name_in(message), guards.secret_in(message)
    who = live.table.member_with_secret(bearer_secret(request))
    if new_secret or who is None or not live.table.is_host_or_owner(who):
        new_secret = new_secret or secrets.token_urlsafe(16)
        who = guards.owner_of(new_secret)

    def add_seat(table: Table) -> Table:
        """Return the table with a seat for the requesting person, or raise if the name is taken."""
        room = table.room.join(who, name, now=time.time(), next_game=True)
        # Only a request that brings its own secret can be a repeat, which rightly changes nothing.
        if not new_secret and room.seats == table.room.seats:
            raise RoomError("name_taken")
        return table.with_room(room)

    await live.request(who, add_seat)
    return JSONResponse({"secret": new_secret}, 201)


@_change_route("not_your_seat")
def return_to_seat(asked: _ChangeRequest) -> Room:
    """Return the room with the sender back in the seat that they left, which the request names.

    Raise `RoomError` if the seat is not theirs, or if they resigned or were removed.
    """
    seat = next((each for each in asked.room.seats if each.id == asked.seat), None)
    if seat is None:
        raise RoomError("no_such_seat")
    if seat.owner != asked.who:
        raise RoomError("not_your_seat")
    if seat.was_removed or seat.has_resigned:
        raise RoomError("seat_given_up")
    return asked.room.join(asked.who, seat.name, now=asked.now)


@_change_route(thread_limit=_SECONDS_TO_TRY_A_BOT)
def add_bot(asked: _ChangeRequest) -> Room:
    """Return the room with a new seat for the request's `bot`, under its `name` if it has one."""
    bot = field(asked.message, "bot", str)
    _check_bot_is_known(bot, asked.room)
    has_a_name = optional(asked.message, "name", str) is not None
    name = guards.name_in(asked.message) if has_a_name else _seat_name_for(bot, asked.room)
    return asked.room.add_bot(asked.who, bot, now=asked.now, name=name, version=asked.version)


@_change_route()
def free_seat(asked: _ChangeRequest) -> Room:
    """Return the room after the sender leaves the request's `seat`, or as its host removes it."""
    return asked.room.leave(asked.who, asked.seat, now=asked.now, version=asked.version)


@_change_route(thread_limit=_SECONDS_TO_TRY_A_BOT)
def hand_over(asked: _ChangeRequest) -> Room:
    """Return the room with the request's `seat` played by its `bot`, or by its owner if none."""
    room, who, now = asked.room, asked.who, asked.now
    bot = optional(asked.message, "bot", str)
    if bot is None:
        return room.take_back(who, asked.seat, now=now, version=asked.version)
    _check_bot_is_known(bot, room)
    return room.hand_over(who, asked.seat, now=now, bot=bot, version=asked.version)


@_change_route("not_your_seat")
def resign(asked: _ChangeRequest) -> Room:
    """Return the room after the sender has given up the running game for the request's `seat`."""
    return asked.room.resign(asked.who, asked.seat, now=asked.now, version=asked.version)


@_change_route(thread_limit=RULE_TIME_LIMIT)
def start_game(asked: _ChangeRequest) -> Room:
    """Return the room with a new game among all who are not away.

    If the request gives `rules`, the game is played under those.
    """
    has_rules = optional(asked.message, "rules", str) is not None
    room = _with_requested_rules(asked) if has_rules else asked.room
    room = room.start(asked.who, now=asked.now, version=asked.version, only_present=True)
    if room.games_started > MAX_GAMES_AT_A_TABLE:
        raise Refusal("too_many_games", limit=MAX_GAMES_AT_A_TABLE)
    return room


@_change_route()
def set_rules(asked: _ChangeRequest) -> Room:
    """Return the room with the request's `rules` set for the next game. Only the host may ask."""
    return _with_requested_rules(asked)


@_change_route()
def set_turn_limit(asked: _ChangeRequest) -> Room:
    """Return the room with the request's `seconds` as its time for a turn. Null lifts the limit."""
    seconds = optional(asked.message, "seconds", int)
    if seconds is not None and not 1 <= seconds <= _LONGEST_TURN_LIMIT:
        raise Refusal("bad_value", f"the limit must be 1 to {_LONGEST_TURN_LIMIT} seconds")
    return asked.room.set_turn_limit(asked.who, seconds, now=asked.now)


@_change_route()
def set_bots_pace(asked: _ChangeRequest) -> Table:
    """Return the table with its bots sped up or not, as the host's request says in `fast`."""
    room = asked.room.visit(asked.who, now=asked.now)
    if room.host != asked.who:
        raise RoomError("not_the_host")
    room = attrs.evolve(room, version=room.version + 1)
    return attrs.evolve(asked.table, room=room, fast=field(asked.message, "fast", bool))


@_change_route("not_seated")
def make_move(asked: _ChangeRequest) -> Room:
    """Return the room after the sender plays the request's `action`, for their seat.

    Raise if the move is illegal or out of turn, or if the game has moved on since the request's
    `version`.
    """
    version, action = field(asked.message, "version", int), field(asked.message, "action", str)
    return asked.room.move(asked.who, pk.parse_action(action), now=asked.now, version=version)


async def get_view(request: Request) -> Response:
    """Respond with the table in the URL as the sender may see it, in JSON.

    If the sender is the host or owns a seat, also mark them as present.
    """
    live = await requested_table(request)
    who = live.table.member_with_secret(bearer_secret(request))
    if who and (live.table.is_host_or_owner(who) or live.table.is_host_or_owner(UNCLAIMED)):
        live.departures.note_return(who)
        live.note_sign_of_life(who)
        await live.visit(who)
    return JSONResponse(await table_view(live, who, language_of(request)))


async def get_hints(request: Request) -> Response:
    """Respond with the value of each legal move in the game at the table in the URL, as JSON.

    Raise a `Refusal` if the table has hints turned off.
    """
    live = await requested_table(request)
    room, state = live.table.room, live.table.game.state
    if not live.table.hints:
        raise Refusal("no_hints")
    objective = odds.hint_objective(state)
    hints = await run_in_thread(
        lambda: hints_for(state, objective, room.forfeited),
        settings_of(request).think_limit,
        lock=live.hint_lock,
    )
    return JSONResponse({"version": room.version, "objective": objective, "hints": hints})


def _with_requested_rules(asked: _ChangeRequest) -> Room:
    """Parse the request's `rules`, and return the room with them chosen for the next game."""
    rules = guards.to_rules(field(asked.message, "rules", str), asked.house_rules)
    return asked.room.set_rules(asked.who, rules, now=asked.now)


def _check_bot_is_known(bot: str, room: Room) -> None:
    if bot not in room.bots:
        raise Refusal("unknown_bot", bots=", ".join(room.bots))


def _seat_name_for(bot: str, room: Room) -> str | None:
    """Return an unused seat name for the bot, such as `greedy` or `greedy 2`, or else `None`."""
    taken = [seat.name for seat in room.seats if not seat.has_left]
    for name in [bot, *(f"{bot} {number}" for number in range(2, len(room.seats) + 2))]:
        with contextlib.suppress(pk.PickominoError):
            pk.check_names([*taken, name])
            return name
    return None


_ROOM = "/api/rooms/{key}"
_POST_ENDPOINTS = {
    "seats": take_seat,
    "return": return_to_seat,
    "bots": add_bot,
    "leave": free_seat,
    "hand-over": hand_over,
    "resign": resign,
    "rules": set_rules,
    "turn-limit": set_turn_limit,
    "pace": set_bots_pace,
    "start": start_game,
    "action": make_move,
    "delete": delete_table,
}
ROUTES: list[BaseRoute] = [
    Route("/api/rooms", create_table, methods=["POST"]),
    Route(_ROOM, get_view),
    Route(f"{_ROOM}/hints", get_hints),
    *(Route(f"{_ROOM}/{path}", each, methods=["POST"]) for path, each in _POST_ENDPOINTS.items()),
]

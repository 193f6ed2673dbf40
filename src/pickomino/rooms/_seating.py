"""Who is here, who sits where, and who is the host."""

from __future__ import annotations

import attrs

from .._core.support.immutable import FrozenMap
from ._errors import RoomError
from ._ledger import NewsType
from ._seats import Seat, check_name
from ._state import (
    AnyRoom,
    RoomState,
    is_given_up,
    ledger_of,
    next_version,
    players,
    seats_of,
    staying,
    with_ledger,
    with_news,
)

_MOST_SEATS = 7
_MOST_WATCHERS = 8  # That a room remembers. They matter only as heirs to the host.


def free_seats(room: RoomState) -> int:
    return _MOST_SEATS - len(staying(room))


def is_here(room: RoomState, who: str | None, now: float) -> bool:
    seen = ledger_of(room).seen
    return who is not None and who in seen and now - seen[who] < room.away_after


def with_visitor(room: AnyRoom, who: str, now: float) -> AnyRoom:
    before, members = ledger_of(room).seen, {who, room.host, *(seat.owner for seat in room.seats)}
    watchers = [each for each in before if each not in members and is_here(room, each, now)]
    kept = members.union(sorted(watchers, key=before.__getitem__)[-_MOST_WATCHERS:])
    seen = {each: time for each, time in before.items() if each in kept}
    return with_ledger(room, seen=FrozenMap(seen | {who: now}))


def with_a_host(room: AnyRoom, now: float) -> AnyRoom:
    """The host is someone seated who is here. Failing that, a watcher who finds no seat."""
    host_is_here = is_here(room, room.host, now)
    if host_is_here and seats_of(room, room.host):
        return room
    heirs = [seat.owner for seat in staying(room)]
    if not host_is_here and not free_seats(room):
        heirs += ledger_of(room).seen
    heir = next((who for who in heirs if is_here(room, who, now)), None)
    if heir is None:
        return room
    if room.host is None:
        return attrs.evolve(room, host=heir)
    room, own = next_version(room, host=heir), seats_of(room, heir)
    return with_news(room, "new_host", own[0]) if own else room


def check_room_for(room: RoomState, name: str) -> None:
    if free_seats(room) <= 0:
        raise RoomError("table_full")
    check_name(name, beside=staying(room))


def with_new_seat(
    room: AnyRoom, name: str, owner: str | None = None, bot: str | None = None
) -> AnyRoom:
    check_room_for(room, name)
    seat = Seat(id=ledger_of(room).next_seat, name=name, owner=owner, bot=bot)
    room = next_version(room, seats=(*room.seats, seat))
    room = with_ledger(room, next_seat=seat.id + 1, seats_version=room.version)
    return with_news(room, "joined", seat)


def with_seat(room: AnyRoom, seat: Seat, what: NewsType) -> AnyRoom:
    """With the seat of that id replaced. One that has left goes, unless the game has it."""
    if seat in room.seats:
        return room
    seats = [seat if each.id == seat.id else each for each in room.seats]
    count = len(players(room))
    seats[count:] = [each for each in seats[count:] if not each.has_left]
    gave_up = ledger_of(room).gave_up
    if room.mover:
        out = [number for number, each in enumerate(seats[:count]) if is_given_up(each)]
        gave_up = tuple(number for number in dict.fromkeys([*gave_up, *out]) if number in out)
    room = next_version(room, seats=seats)
    return with_news(with_ledger(room, seats_version=room.version, gave_up=gave_up), what, seat)


def seat_to_return_to(room: RoomState, who: str, name: str) -> Seat | None:
    left = (seat for seat in players(room) if seat.has_left and not seat.was_removed)
    return next((seat for seat in left if (seat.owner, seat.name) == (who, name)), None)


def may_return(room: RoomState, seat: Seat) -> bool:
    """Whether its owner could join again and play on."""
    if not (room.mover and seat.has_left) or seat.was_removed or seat.has_resigned:
        return False
    try:
        with_return(room, seat)
    except RoomError:
        return False
    return True


def with_return(room: AnyRoom, seat: Seat) -> AnyRoom:
    """It takes the place of a seat that its owner has meanwhile taken for the next game."""
    waiting = [each for each in seats_of(room, seat.owner) if each.name == seat.name]
    room = attrs.evolve(room, seats=[each for each in room.seats if each not in waiting])
    check_room_for(room, seat.name)
    back = attrs.evolve(seat, has_left=False, bot=seat.bot if seat.has_resigned else None)
    return with_seat(room, back, "joined")

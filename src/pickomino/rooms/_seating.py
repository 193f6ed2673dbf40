"""Who is here, who is the host, and who sits where under which name."""

from __future__ import annotations

import itertools

import attrs

from .._core.support.immutable import FrozenMap
from .._core.support.names import check_names
from .._core.table import MAX_PLAYERS
from .._core.values.errors import PickominoError
from ._errors import RoomError
from ._state import (
    AnyRoom,
    NewsType,
    RoomState,
    Seat,
    bookkeeping_of,
    next_version,
    occupied_seats,
    players_who_gave_up,
    playing_seats,
    seats_owned_by,
    with_bookkeeping,
    with_news,
)

_MAX_REMEMBERED_WATCHERS = 8  # A room remembers watchers only so that one can become the host.


def is_here(room: RoomState, who: str | None, now: float) -> bool:
    """Return whether the member has made a request within the last `away_after` seconds."""
    seen = bookkeeping_of(room).seen
    return who is not None and who in seen and now - seen[who] < room.away_after


def is_away(room: RoomState, seat: Seat, now: float) -> bool:
    """Return whether the seat belongs to a person who is not here. A bot is never away."""
    return seat.owner is not None and not is_here(room, seat.owner, now)


def note_visit(room: AnyRoom, who: str, now: float) -> AnyRoom:
    """Return the room with `now` as the time at which the member `who` was last seen.

    Of the other visitors who are neither seated nor the host, only the latest few are remembered.
    """
    seen = bookkeeping_of(room).seen
    members = {who, room.host, *(seat.owner for seat in room.seats)}
    watchers = [each for each in seen if each not in members and is_here(room, each, now)]
    watchers.sort(key=lambda watcher: seen[watcher])
    remembered = members.union(watchers[-_MAX_REMEMBERED_WATCHERS:])
    kept = {each: time for each, time in seen.items() if each in remembered}
    return with_bookkeeping(room, seen=FrozenMap(kept | {who: now}))


def mark_as_away(room: AnyRoom, who: str | None) -> AnyRoom:
    """Return the room in which the member is away until their next request."""
    seen = {each: time for each, time in bookkeeping_of(room).seen.items() if each != who}
    return with_bookkeeping(room, seen=FrozenMap(seen))


def excuse_silence(room: AnyRoom, since: float, until: float) -> AnyRoom:
    """Return the room with each member's last visit moved on by their silence between two times."""
    seen = bookkeeping_of(room).seen
    moved = {who: time + max(until - max(since, time), 0) for who, time in seen.items()}
    return with_bookkeeping(room, seen=FrozenMap(moved))


def replace_absent_host(room: AnyRoom, now: float) -> AnyRoom:
    """Make the first seated person who is here the host, if the host is away or has no seat.

    If there is no such person, the host is away and no seat is free, a watcher becomes the host.
    """
    host_is_here = is_here(room, room.host, now)
    if host_is_here and seats_owned_by(room, room.host):
        return room
    candidates = [seat.owner for seat in occupied_seats(room)]
    if not host_is_here and not count_free_seats(room):
        candidates += bookkeeping_of(room).seen
    new_host = next((who for who in candidates if is_here(room, who, now)), None)
    if new_host is None:
        return room
    if room.host is None:
        return attrs.evolve(room, host=new_host)
    room = next_version(room, host=new_host)
    own_seats = seats_owned_by(room, new_host)
    return with_news(room, "new_host", own_seats[0]) if own_seats else room


def count_free_seats(room: RoomState) -> int:
    return MAX_PLAYERS - len(occupied_seats(room))


def add_seat(room: AnyRoom, name: str, owner: str | None = None, bot: str | None = None) -> AnyRoom:
    """Return the room with a new last seat for the member `owner`, or for the bot named `bot`.

    Raise `RoomError` if the room is full, or if the name is not valid or is taken.
    """
    _check_may_sit_down(room, name)
    seat = Seat(id=bookkeeping_of(room).next_seat, name=name, owner=owner, bot=bot)
    room = next_version(room, seats=(*room.seats, seat))
    room = with_bookkeeping(room, next_seat=seat.id + 1, seats_version=room.version)
    return with_news(room, "joined", seat)


def replace_seat(room: AnyRoom, seat: Seat, news_type: NewsType) -> AnyRoom:
    """Return the room with `seat` in place of the seat with its id, and news of that type about it.

    A seat that has been left is dropped, unless it is one of the game's players. If the room has an
    equal seat already, it is returned unchanged.
    """
    if seat in room.seats:
        return room
    seats = [seat if each.id == seat.id else each for each in room.seats]
    count = len(playing_seats(room))
    playing = seats[:count]
    waiting = [each for each in seats[count:] if not each.has_left]
    gave_up = bookkeeping_of(room).gave_up
    if room.mover:
        out_now = players_who_gave_up(playing)
        still_out = [player for player in gave_up if player in out_now]
        newly_out = [player for player in out_now if player not in gave_up]
        gave_up = (*still_out, *newly_out)
    room = next_version(room, seats=playing + waiting)
    room = with_bookkeeping(room, seats_version=room.version, gave_up=gave_up)
    return with_news(room, news_type, seat)


def find_left_seat(room: RoomState, who: str, name: str) -> Seat | None:
    """Return the game's seat of that name which the member has left of their own accord, if any."""
    for seat in playing_seats(room):
        if seat.has_left and not seat.was_removed and (seat.owner, seat.name) == (who, name):
            return seat
    return None


def may_return(room: RoomState, seat: Seat) -> bool:
    """Return whether the person who left this seat could take it again and play on."""
    if not (room.mover and seat.has_left) or seat.was_removed or seat.has_resigned:
        return False
    try:
        return_to_seat(room, seat)
    except RoomError:
        return False
    return True


def return_to_seat(room: AnyRoom, seat: Seat) -> AnyRoom:
    """Give a seat that was left back to its owner, or raise if there is no longer room for it."""
    # The owner may have taken a seat for the next game meanwhile, which this one replaces.
    replaced = [each for each in seats_owned_by(room, seat.owner) if each.name == seat.name]
    room = attrs.evolve(room, seats=[each for each in room.seats if each not in replaced])
    _check_may_sit_down(room, seat.name)
    returned = attrs.evolve(seat, has_left=False, bot=seat.bot if seat.has_resigned else None)
    return replace_seat(room, returned, "joined")


def unused_bot_name(room: RoomState) -> str:
    """Return the first of "Robo 1", "Robo 2" and so on that looks like no seat's name."""
    names = (f"Robo {number}" for number in itertools.count(1))  # The same in every language.
    return next(
        name for name in names if all(_are_valid_names([seat.name, name]) for seat in room.seats)
    )


def _check_may_sit_down(room: RoomState, name: str) -> None:
    """Raise `RoomError` if the room is full, or if the name is not valid or looks like a seat's."""
    if count_free_seats(room) <= 0:
        raise RoomError("table_full")
    if not _are_valid_names([name]):
        raise RoomError("bad_name")
    if not _are_valid_names([*(seat.name for seat in occupied_seats(room)), name]):
        raise RoomError("name_taken")


def _are_valid_names(names: list[str]) -> bool:
    """Return whether each name is allowed in a game, and no two of them look alike."""
    try:
        check_names(names)
    except PickominoError:
        return False
    return True

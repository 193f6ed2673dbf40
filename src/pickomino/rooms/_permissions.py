"""Who may make which request, and which requests come too late. Each check raises `RoomError`."""

from __future__ import annotations

from collections.abc import Sequence

from .._core.support.arguments import integer
from .._core.values.game import Game
from ._clock import seconds_until_stalled
from ._errors import RoomError, RoomReason
from ._state import (
    RoomState,
    Seat,
    bookkeeping_of,
    has_given_up,
    occupied_seats,
    playing_seats,
    seats_owned_by,
)


def requested_seats(room: RoomState, who: str, seat_id: int | None) -> list[Seat]:
    """Return a list of the one seat with `seat_id`, or of all that `who` owns if it is `None`.

    Raise `RoomError` if there is no such seat.
    """
    if seat_id is None:
        found = seats_owned_by(room, who)
    else:
        found = [seat for seat in room.seats if seat.id == integer(seat_id, "a seat's id")]
    if not found:
        raise RoomError("not_seated" if seat_id is None else "no_such_seat")
    return found


def is_already_freed(room: RoomState, seat_id: int) -> bool:
    """Return whether the room once had a seat with that id, which has since been left."""
    has_existed = 0 < integer(seat_id, "a seat's id") < bookkeeping_of(room).next_seat
    return has_existed and all(seat.id != seat_id for seat in occupied_seats(room))


def is_kept_waiting(room: RoomState, who: str | None, seat: Seat, now: float) -> bool:
    """Return whether `who` is seated, and `seat` has stalled the game.

    That means that it is the seat's turn, and no move has been made for `away_after` seconds.
    """
    has_stalled = seat == room.mover and seconds_until_stalled(room, now) == 0
    return has_stalled and bool(seats_owned_by(room, who))


def game_and_mover_for(room: RoomState, who: str) -> tuple[Game, Seat]:
    """Return the running game and the seat to move, or raise unless the member plays in one."""
    if room.game is None:
        raise RoomError("not_started")
    if all(seat.owner != who or seat.has_left for seat in playing_seats(room)):
        raise RoomError("not_seated")
    if room.mover is None:
        raise RoomError("game_over")
    return room.game, room.mover


def why_no_game_can_start(room: RoomState, next_players: Sequence[Seat]) -> RoomReason | None:
    """Return the reason to refuse a new game among those seats, or `None` if it can start."""
    people = [seat for seat in playing_seats(room) if seat.owner is not None]
    is_abandoned = bool(room.forfeited) and all(map(has_given_up, people))
    if room.mover and not is_abandoned:
        return "already_started"
    return "too_few_players" if len(next_players) < 2 else None


def check_is_host(room: RoomState, who: str) -> None:
    if who != room.host:
        raise RoomError("not_the_host")


def check_is_owner_or_host(room: RoomState, who: str, seat: Seat) -> None:
    if who != seat.owner:
        check_is_host(room, who)


def check_can_change_hands(seat: Seat) -> None:
    """Raise unless the seat belongs to a person who has neither resigned nor left."""
    if seat.owner is None:
        raise RoomError("bots_seat")
    if has_given_up(seat):
        raise RoomError("seat_given_up")


def check_seats_unchanged_since(room: RoomState, version: int | None) -> None:
    """Raise `RoomError` if the seats changed after that version of the room. `None` passes."""
    _check_not_stale(room, version, bookkeeping_of(room).seats_version, "stale_seats")


def check_no_game_started_since(room: RoomState, version: int | None) -> None:
    """Raise `RoomError` if a game started after that version of the room. `None` passes."""
    _check_not_stale(room, version, bookkeeping_of(room).start_version, "stale_version")


def check_no_move_since(room: RoomState, version: int | None) -> None:
    """Raise `RoomError` if the game moved on after that version of the room. `None` passes."""
    _check_not_stale(room, version, bookkeeping_of(room).move_version, "stale_version")


def _check_not_stale(
    room: RoomState, version: int | None, last_change: int, reason: RoomReason
) -> None:
    """Raise `RoomError(reason)` if the version that a client last saw is out of date or unknown.

    It must lie from `last_change`, the version of the last change that matters to the request, to
    the room's own version. `None` always passes.
    """
    if version is not None and not last_change <= integer(version, "the version") <= room.version:
        raise RoomError(reason)

"""Who may ask for what, and which requests come too late."""

from __future__ import annotations

from .._core.support.arguments import integer
from .._core.values.game import Game
from ._clock import has_stalled
from ._errors import RoomError, RoomReason
from ._seats import Seat
from ._state import RoomState, is_given_up, ledger_of, players, seats_of, staying


def seats_meant(room: RoomState, who: str, seat: int | None) -> list[Seat]:
    if seat is None:
        found = seats_of(room, who)
    else:
        found = [each for each in room.seats if each.id == integer(seat, "a seat's id")]
    if not found:
        raise RoomError("not_seated" if seat is None else "no_such_seat")
    return found


def is_gone(room: RoomState, seat: int) -> bool:
    has_existed = 0 < integer(seat, "a seat's id") < ledger_of(room).next_seat
    return has_existed and all(each.id != seat for each in staying(room))


def is_kept_waiting(room: RoomState, who: str | None, seat: Seat, now: float) -> bool:
    return seat == room.mover and has_stalled(room, now) and bool(seats_of(room, who))


def running_game(room: RoomState, who: str) -> tuple[Game, Seat]:
    """The game and its mover, for someone who plays in it."""
    if room.game is None:
        raise RoomError("not_started")
    if all(seat.owner != who or seat.has_left for seat in players(room)):
        raise RoomError("not_seated")
    if (mover := room.mover) is None:
        raise RoomError("game_over")
    return room.game, mover


def obstacle_to_a_start(room: RoomState) -> RoomReason | None:
    people = [seat for seat in players(room) if seat.owner is not None]
    if room.mover and not (room.forfeited and all(map(is_given_up, people))):
        return "already_started"
    return "too_few_players" if len(staying(room)) < 2 else None


def check_host(room: RoomState, who: str) -> None:
    if who != room.host:
        raise RoomError("not_the_host")


def check_owner_or_host(room: RoomState, who: str, seat: Seat) -> None:
    if who != seat.owner:
        check_host(room, who)


def check_is_a_persons(seat: Seat) -> None:
    if seat.owner is None:
        raise RoomError("bots_seat")
    if is_given_up(seat):
        raise RoomError("seat_given_up")


def check_same_seats(room: RoomState, version: int | None) -> None:
    _check_fresh(room, version, ledger_of(room).seats_version, "stale_seats")


def check_same_game(room: RoomState, version: int | None) -> None:
    _check_fresh(room, version, ledger_of(room).start_version, "stale_version")


def check_same_position(room: RoomState, version: int | None) -> None:
    _check_fresh(room, version, ledger_of(room).move_version, "stale_version")


def _check_fresh(room: RoomState, version: int | None, changed: int, reason: RoomReason) -> None:
    if version is not None and not changed <= integer(version, "the version") <= room.version:
        raise RoomError(reason)

"""The clock that times a turn. It is paused while nobody in the room could move."""

from __future__ import annotations

from ._state import (
    AnyRoom,
    RoomState,
    bookkeeping_of,
    next_version,
    occupied_seats,
    with_bookkeeping,
)


def clock_time(room: RoomState, now: float) -> float:
    """Return `now`, or the time at which the room's turn clock stopped if it is paused."""
    paused_at = bookkeeping_of(room).paused_at
    return now if paused_at is None else paused_at


def seconds_left(room: RoomState, now: float) -> float | None:
    """Return the rest of the mover's time, or `None` unless a person moves under a time limit."""
    began = bookkeeping_of(room).turn_began
    if room.turn_limit is None or began is None or not room.mover or room.bot_to_move:
        return None
    return max(began + room.turn_limit - clock_time(room, now), 0)


def seconds_until_stalled(room: RoomState, now: float) -> float | None:
    """Return the time until the game has gone `away_after` seconds without a move, or 0 if it has.

    Return `None` if the clock has never run.
    """
    moved_at = bookkeeping_of(room).moved_at
    if moved_at is None:
        return None
    return max(room.away_after - (clock_time(room, now) - moved_at), 0)


def note_move(room: AnyRoom, now: float, *, begins_a_turn: bool) -> AnyRoom:
    """Return the room with `now` and its current version stored as those of its last move.

    With `begins_a_turn`, the turn clock also starts afresh. If the clock is paused, the time at
    which it stopped takes the place of `now`.
    """
    now = clock_time(room, now)
    new_turn = {"turn_began": now, "is_overdue": False} if begins_a_turn else {}
    return with_bookkeeping(room, move_version=room.version, moved_at=now, **new_turn)


def pause(room: AnyRoom, now: float) -> AnyRoom:
    """Return the room with its clock stopped at `now`, or at the last move if that was later."""
    if not room.mover or room.is_paused:
        return room
    times = (now, bookkeeping_of(room).moved_at, bookkeeping_of(room).turn_began)
    return _with_times(room, paused_at=max(time for time in times if time is not None))


def pause_if_deserted(room: AnyRoom, now: float) -> AnyRoom:
    """Stop the clock and give the turn its full time again, if everyone seated has long been away.

    "Long" is a whole turn's time on top of `away_after`.
    """
    if room.turn_limit is None or not room.mover or room.is_paused:
        return room
    long_ago = now - room.away_after - room.turn_limit
    seen = bookkeeping_of(room).seen
    for seat in occupied_seats(room):
        if seat.owner is not None and seat.owner in seen and seen[seat.owner] > long_ago:
            return room
    return _with_times(room, paused_at=now, turn_began=now)


def resume(room: AnyRoom, now: float) -> AnyRoom:
    """Return the room with its clock running. The time that it was paused counts for nobody."""
    times = bookkeeping_of(room)
    if times.moved_at is None or times.turn_began is None:
        return with_bookkeeping(room, moved_at=now, turn_began=now, paused_at=None)
    if times.paused_at is None:
        return room
    paused_for = now - times.paused_at
    return _with_times(
        room,
        paused_at=None,
        moved_at=times.moved_at + paused_for,
        turn_began=times.turn_began + paused_for,
    )


def _with_times(room: AnyRoom, **times: float | None) -> AnyRoom:
    """Return the room with those clock fields set: `paused_at`, `moved_at` or `turn_began`.

    Its version goes up only if a game is running under a turn limit.
    """
    if room.turn_limit and room.mover:  # Only under a limit does anyone see the clock.
        room = next_version(room)
    return with_bookkeeping(room, **times)

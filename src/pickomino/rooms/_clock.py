"""The time for a turn. It stands while nobody at the table could move."""

from __future__ import annotations

from ._state import AnyRoom, RoomState, ledger_of, next_version, staying, with_ledger


def reading(room: RoomState, now: float) -> float:
    paused_at = ledger_of(room).paused_at
    return now if paused_at is None else paused_at


def seconds_left(room: RoomState, now: float) -> float | None:
    began = ledger_of(room).turn_began
    if room.turn_limit is None or began is None or not room.mover or room.bot_to_move:
        return None
    return max(began + room.turn_limit - reading(room, now), 0)


def has_stalled(room: RoomState, now: float) -> bool:
    moved_at = ledger_of(room).moved_at
    return moved_at is not None and reading(room, now) - moved_at >= room.away_after


def after_a_move(room: AnyRoom, now: float, *, begins_a_turn: bool, **entries: object) -> AnyRoom:
    now = reading(room, now)
    turn = {"turn_began": now, "is_overdue": False} if begins_a_turn else {}
    return with_ledger(room, move_version=room.version, moved_at=now, **turn, **entries)


def paused(room: AnyRoom, now: float) -> AnyRoom:
    if not room.mover or room.is_paused:
        return room
    times = (now, ledger_of(room).moved_at, ledger_of(room).turn_began)
    return _with_clock(room, paused_at=max(time for time in times if time is not None))


def paused_if_deserted(room: AnyRoom, now: float) -> AnyRoom:
    """Once everyone has been away for a whole turn's time, the turn waits and starts afresh."""
    ledger = ledger_of(room)
    if room.turn_limit is None or not room.mover or room.is_paused:
        return room
    deadline = now - room.away_after - room.turn_limit
    if any(
        seat.owner and ledger.seen.get(seat.owner, deadline) > deadline for seat in staying(room)
    ):
        return room
    return _with_clock(room, paused_at=now, turn_began=now)


def running(room: AnyRoom, now: float) -> AnyRoom:
    ledger = ledger_of(room)
    if ledger.moved_at is None or ledger.turn_began is None:
        return with_ledger(room, moved_at=now, turn_began=now, paused_at=None)
    if ledger.paused_at is None:
        return room
    gap = now - ledger.paused_at
    return _with_clock(
        room, paused_at=None, moved_at=ledger.moved_at + gap, turn_began=ledger.turn_began + gap
    )


def _with_clock(room: AnyRoom, **times: float | None) -> AnyRoom:
    """Only under a limit does anyone see the clock."""
    return with_ledger(next_version(room) if room.turn_limit and room.mover else room, **times)

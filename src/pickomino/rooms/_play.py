"""Starting a game, moving in it, and the time for a turn."""

from __future__ import annotations

import attrs

from .._core.values.actions import Action, Ending
from .._core.values.game import Game, new_game
from ._state import AnyRoom, RoomState, ledger_of, next_version, staying, with_ledger


def with_new_game(room: AnyRoom, seed: int | None, now: float) -> AnyRoom:
    seats = tuple(
        attrs.evolve(seat, has_resigned=False, bot=None) if seat.has_resigned else seat
        for seat in staying(room)
    )
    names, first = [seat.name for seat in seats], room.games_started % len(seats)
    game = new_game(names, rules=room.rules, seed=seed, first=first)
    version = room.version + 1
    if seats != room.seats:
        room = with_ledger(room, seats_version=version)
    room = next_version(room, seats=seats, game=game, games_started=room.games_started + 1)
    room = with_ledger(room, start_version=version, action_versions=(version,))
    return moved(room, now, begins_a_turn=True)


def after_action(room: AnyRoom, game: Game, action: Action, now: float) -> AnyRoom:
    room = next_version(room, game=game.apply(action))
    room = with_ledger(room, action_versions=(*ledger_of(room).action_versions, room.version))
    return moved(room, now, begins_a_turn=isinstance(action, Ending))


def moved(room: AnyRoom, now: float, *, begins_a_turn: bool) -> AnyRoom:
    turn = {"turn_began": now, "is_overdue": False} if begins_a_turn else {}
    return with_ledger(room, move_version=room.version, moved_at=now, **turn)


def seconds_left(room: RoomState, now: float) -> float | None:
    began = ledger_of(room).turn_began
    if room.turn_limit is None or began is None or not room.mover or room.bot_to_move:
        return None
    return max(began + room.turn_limit - now, 0)

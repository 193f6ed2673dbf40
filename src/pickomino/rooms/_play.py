"""Starting a game, moving in it, and keeping its record."""

from __future__ import annotations

from random import Random

import attrs

from .._core.support.immutable import FrozenMap
from .._core.values.actions import Action, Ending
from .._core.values.game import Game, new_game
from ..records._record import STAND_IN_COMMENT, count_turns
from ._bots import action_of
from ._clock import after_a_move
from ._seats import Seat
from ._state import AnyRoom, RoomState, ledger_of, next_version, record_of, staying, with_ledger


def with_new_game(room: AnyRoom, seed: int | None, now: float) -> AnyRoom:
    if room.game and room.mover:  # All its people have given up, and so the last of them ends it.
        room = with_record_kept(room, room.game, resigned=ledger_of(room).gave_up[-1])
    seats = tuple(
        attrs.evolve(seat, has_resigned=False, bot=None) if seat.has_resigned else seat
        for seat in staying(room)
    )
    game = new_game([seat.name for seat in seats], rules=room.rules, seed=seed, first=_opener(room))
    version = room.version + 1
    room = with_ledger(
        room,
        seats_version=ledger_of(room).seats_version if seats == room.seats else version,
        start_version=version,
        action_versions=(version,),
        paused_at=None,
        gave_up=(),
        comments=FrozenMap({}),
    )
    room = next_version(room, seats=seats, game=game, games_started=room.games_started + 1)
    return after_a_move(room, now, begins_a_turn=True)


def after_action(room: AnyRoom, game: Game, action: Action, now: float) -> AnyRoom:
    game = game.apply(action)
    room = next_version(room, game=game)
    versions = (*ledger_of(room).action_versions, room.version)
    room = after_a_move(
        room, now, begins_a_turn=isinstance(action, Ending), action_versions=versions
    )
    return with_record_kept(room, game) if game.is_terminal() else room


def after_bots_action(room: AnyRoom, game: Game, bot: str, rng: Random, now: float) -> AnyRoom:
    action, seat = action_of(bot, room.bots, game, rng), room.seats[game.state.player]
    if seat.owner is not None:
        comment = f"{STAND_IN_COMMENT} ({bot}): {_why_a_bot_plays(seat)}"
        comments = {count_turns(game.apply(action)): comment, **ledger_of(room).comments}
        room = with_ledger(room, comments=FrozenMap(comments))
    return after_action(room, game, action, now)


def with_record_kept(room: AnyRoom, game: Game, resigned: int | None = None) -> AnyRoom:
    record = record_of(room, game.without_seed(), resigned)
    return attrs.evolve(room, records=(*room.records, record))


def _opener(room: RoomState) -> int:
    """Of the seats that stay, the next after the one that opened the last game."""
    if room.game is None:
        return 0
    last, seats = room.game.start.player, staying(room)
    round_the_table = room.seats[last + 1 :] + room.seats[:last]
    others = (seat for seat in round_the_table if seat.name != room.seats[last].name)
    return seats.index(next(seat for seat in others if not seat.has_left))


def _why_a_bot_plays(seat: Seat) -> str:
    if seat.has_resigned:
        return "the player had resigned"
    if seat.was_removed:
        return "the host had removed the player"
    if seat.has_left:
        return "the player had left"
    return "the seat was handed over" if seat.bot else "time ran out"

"""One limit for games in play and for uploads, so that any download can be replayed."""

from __future__ import annotations

import pickomino as pk
from pickomino import records, rooms

from ._refusals import Refusal

MAX_RECORD_BYTES = 256 * 1024
MAX_TURNS = 2_500
MAX_GAMES_AT_A_TABLE = 1_000
_MAX_LOG_BYTES = 1_200_000  # Roughly, since every ply's line names a player.
_SURELY_SHORT = (
    200_000  # By the same kind of estimate. With a seed, a turn has three plies or more.
)


def too_long() -> Refusal:
    return Refusal("request_entity_too_large", words="too_long", turns=MAX_TURNS)


def check_length(record: pk.Game | records.Record) -> None:
    game = record.game if isinstance(record, records.Record) else record
    if game.ply * (_longest_name(game) + 100) > _MAX_LOG_BYTES:
        raise too_long()
    text = records.dumps(record, format="text")
    if len(text.encode()) > MAX_RECORD_BYTES or text.count("\n") > MAX_TURNS:
        raise too_long()


def check_length_of_game_in(room: rooms.Room) -> None:
    """A game of any usual length is not even written out."""
    if room.game and room.game.ply * (_longest_name(room.game) + 50) > _SURELY_SHORT:
        check_length(room.record or room.game)


def _longest_name(game: pk.Game) -> int:
    return max(len(name.encode()) for name in game.names)

"""The limits on a game's length. Play and uploads share them, so any download can be uploaded."""

from __future__ import annotations

import pickomino as pk
from pickomino import records, rooms

from ._refusals import Refusal

MAX_RECORD_BYTES = 256 * 1024
MAX_TURNS = 2_500
MAX_GAMES_AT_A_TABLE = 1_000
# The size of a game's log is estimated from its plies, since every ply's line names a player.
_MAX_LOG_BYTES = 1_200_000
# A game whose estimate is below this is within every limit: a seeded turn has three plies or more.
_SURELY_SHORT_BYTES = 200_000


def too_long() -> Refusal:
    """Return, without raising it, the HTTP 413 `Refusal` that says that a game is too long."""
    return Refusal("request_entity_too_large", words="too_long", turns=MAX_TURNS)


def check_length(record: pk.Game | records.Record) -> None:
    """Raise a `Refusal` if the game's text record or its log of moves would exceed a size limit."""
    game = record.game if isinstance(record, records.Record) else record
    if game.ply * (_bytes_in_longest_name(game) + 100) > _MAX_LOG_BYTES:
        raise too_long()
    text = records.dumps(record, format="text")
    if len(text.encode()) > MAX_RECORD_BYTES or text.count("\n") > MAX_TURNS:
        raise too_long()


def check_length_of_game_in(room: rooms.Room) -> None:
    """Raise a `Refusal` if the record or the log of the room's game would exceed a size limit.

    A game that is clearly short, judging by its number of plies, passes without being written out.
    """
    if room.game and room.game.ply * (_bytes_in_longest_name(room.game) + 50) > _SURELY_SHORT_BYTES:
        check_length(room.record or room.game)


def _bytes_in_longest_name(game: pk.Game) -> int:
    return max(len(name.encode()) for name in game.names)

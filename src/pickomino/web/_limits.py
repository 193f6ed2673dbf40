"""One limit for games in play and for uploads, so that any download can be replayed."""

from __future__ import annotations

import pickomino as pk
from pickomino import records

from ._refusals import Refusal

MAX_RECORD_BYTES = 256 * 1024
MAX_TURNS = 2_500
_MAX_LOG_BYTES = 1_200_000  # Roughly, since every ply's line names a player.
_SURELY_SHORT = 500  # Plies, even if each is a turn by someone with the longest of names.


def too_long() -> Refusal:
    return Refusal("request_entity_too_large", words="too_long", turns=MAX_TURNS)


def check_length(game: pk.Game) -> None:
    if game.ply <= _SURELY_SHORT:
        return
    longest_name = max(len(name.encode()) for name in game.names)
    if game.ply * (longest_name + 100) > _MAX_LOG_BYTES:
        raise too_long()
    record = records.dumps(game, format="text")
    if len(record.encode()) > MAX_RECORD_BYTES or record.count("\n") > MAX_TURNS:
        raise too_long()

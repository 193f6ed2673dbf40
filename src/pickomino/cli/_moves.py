"""What a player may type for a move: its words, or any steps of a text record."""

from __future__ import annotations

import re

import pickomino as pk
from pickomino import records

_MOST_LISTED = 6
_LOOKS_LIKE_STEPS = re.compile(r"(?i),|^\s*(?:roll |throw )?[0-9w]+\b")


def after_move(game: pk.Game, typed: str) -> pk.Game:
    """What has a meaning as steps keeps it: with two real dice left, `24` is their throw."""
    fault = None
    try:
        if (after := records.apply_text(game, typed)).ply > game.ply:
            return after
    except pk.ParseError as error:
        fault = error.describe().split(": ", 1)[-1]  # One typed line needs no place.
    try:
        return game.apply(pk.parse_move(game, typed))
    except pk.PickominoError as error:
        names_a_tile = isinstance(getattr(error, "action", None), pk.Take | pk.Steal)
        if fault and _LOOKS_LIKE_STEPS.search(typed) and not names_a_tile:
            raise pk.PickominoError(fault) from None
        raise


def offer(actions: list[pk.Action]) -> str:
    """A long run of tiles to take is left to the grill to show."""
    texts = list(map(str, actions))
    takes = [action for action in actions if isinstance(action, pk.Take)]
    if len(takes) > _MOST_LISTED:
        start = actions.index(takes[0])
        texts[start : start + len(takes)] = ["take TILE"]
    return ", ".join(texts)

"""What a player may type for a move: any steps of a text record, and a few short cuts."""

from __future__ import annotations

import pickomino as pk
from pickomino import records

_MOST_LISTED = 6


def after_move(game: pk.Game, typed: str) -> pk.Game:
    text = typed.strip().lower()
    if game.is_chance() and not text:
        raise pk.PickominoError(f"type the {game.state.dice_left} dice that were thrown")
    fitting = [] if game.is_chance() else [a for a in game.legal_actions() if _fits(text, a, game)]
    if len(fitting) > 1:
        raise pk.PickominoError(f"choose one of: {offer(fitting)}")
    try:
        return game.apply(fitting[0]) if fitting else records.apply_text(game, typed)
    except pk.ParseError as error:  # One typed line needs no place.
        raise pk.PickominoError(str(error).split(": ", 1)[-1]) from None


def offer(actions: list[pk.Action]) -> str:
    """A long run of tiles to take is left to the grill to show."""
    texts = list(map(str, actions))
    takes = [action for action in actions if isinstance(action, pk.Take)]
    if len(takes) > _MOST_LISTED:
        start = actions.index(takes[0])
        texts[start : start + len(takes)] = ["take TILE"]
    return ", ".join(texts)


def _fits(text: str, action: pk.Action, game: pk.Game) -> bool:
    """The start of its word will do, or nothing at all; on a score sheet, so will its tile."""
    verb, _, what = str(action).partition(" ")
    return verb.startswith(text) or (game.optional_dice and not game.state.kept and what == text)

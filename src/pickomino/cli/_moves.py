"""The moves that a player is offered, and those in the line that they type."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import pickomino as pk

_MOST_LISTED = 6
_DICE_FIRST = re.compile(r"(?i)(roll |throw )?([1-6w]+)\b(.*)")


def after_each_move(game: pk.Game, line: str) -> Iterator[pk.Game]:
    """Commas part the moves. Real dice need no `roll` before them, and no comma after."""
    for step in [" ".join(step.split()) for step in line.split(",") if step.strip()] or [""]:
        for words in _moves_in(step, game):
            yield (game := game.apply(pk.parse_move(game, words)))


def _moves_in(step: str, game: pk.Game) -> list[str]:
    found, count = _DICE_FIRST.fullmatch(step), game.state.dice_left
    can_throw = game.seed is None and (game.is_chance() or pk.Roll() in game.legal_actions())
    if not (found and can_throw):
        return [step]
    verb, dice, rest = found[1], found[2], found[3].strip()
    if len(dice) < count - 1 or len(dice) == 1 < count:  # Too few, so the throw has gaps.
        spaced = f"{dice} {rest}".strip()
        whole = re.fullmatch(f"(?i)((?: ?[1-6w]){{{count}}}) (.+)", spaced)
        dice, rest = whole.groups() if whole else (spaced, "")
    if not (verb or game.is_chance() or _is_a_throw(dice, game)):
        return [step]
    return [*([] if game.is_chance() else ["roll"]), f"throw {dice}", *([rest] if rest else [])]


def _is_a_throw(faces: str, game: pk.Game) -> bool:
    """Rather than a tile or a face to keep."""
    if game.state.thrown or not re.fullmatch(r"(?i)[1-6w ]+", faces):
        return False
    if len(faces) != game.state.dice_left:
        return len(faces) > 2
    for action in game.legal_actions():
        if isinstance(action, pk.Take | pk.Steal) and str(action.tile) == faces:
            raise pk.PickominoError(f"type '{action}' for the tile, or 'roll {faces}' for the dice")
    return True


def offer(actions: Sequence[pk.Action]) -> str:
    """A long run of tiles to take is left to the grill to show."""
    texts = list(map(str, actions))
    takes = [action for action in actions if isinstance(action, pk.Take)]
    if len(takes) > _MOST_LISTED:
        start = actions.index(takes[0])
        texts[start : start + len(takes)] = ["take TILE"]
    return ", ".join(texts)

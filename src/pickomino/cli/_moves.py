"""The moves that a player is offered, and the moves in a line that they type."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import pickomino as pk

from ..records._building.steps import actions_of

_MOST_TAKES_LISTED = 6


def format_move(state: pk.State, action: pk.Action) -> str:
    """Return the words that offer an action to the mover, such as "take 24" or "re-throw"."""
    return "re-throw" if isinstance(action, pk.Roll) and state.thrown else str(action)


def format_moves(state: pk.State, actions: Sequence[pk.Action]) -> str:
    """Return the actions as a list for a prompt, with "take TILE" for a long run of takes."""
    texts = [format_move(state, action) for action in actions]
    takes = [action for action in actions if isinstance(action, pk.Take)]
    if len(takes) > _MOST_TAKES_LISTED:
        start = actions.index(takes[0])
        texts[start : start + len(takes)] = ["take TILE"]
    return ", ".join(texts)


def play_typed_line(game: pk.Game, line: str) -> Iterator[pk.Game]:
    """Yield the game after each action in a line such as "445W 5, take 23".

    Commas part the steps of the line. An empty line makes the only move that there is.
    """
    steps = [" ".join(step.split()) for step in line.split(",") if step.strip()]
    for step in steps or [""]:
        step = re.sub(r"(?i)^re-?(?:throw|roll) (?=[1-6w]+\b)", "roll ", step)
        for part in _split_after_throw(step, game):
            if _gives_real_dice(part, game):
                actions = actions_of(part, game, game.is_chance())
            else:
                actions = (pk.parse_move(game, part),)
            for action in actions:
                game = game.apply(action)
                yield game


def _split_after_throw(step: str, game: pk.Game) -> Sequence[str]:
    """Part a step such as "445W worm" into its throw and its move. Other steps stay whole."""
    # A record allows only a face or "bust" after a throw, but a prompt takes a move in any words.
    found = re.fullmatch(r"(?i)(?:roll |throw )?([1-6w]+) (.+)", step)
    if found and len(found[1]) == game.state.dice_left and _gives_real_dice(step, game):
        return [f"roll {found[1]}", found[2]]
    return [step]


def _gives_real_dice(step: str, game: pk.Game) -> bool:
    """Return whether a step starts with a throw of real dice, and not with a tile or a face.

    It raises an error for a number such as 24 that could be both a legal tile and two dice.
    """
    if game.seed is not None or not (game.is_chance() or pk.Roll() in game.legal_actions()):
        return False
    if re.match(r"(?i)(roll|throw) [1-6w]+\b", step):
        return True
    dice = re.match(r"(?i)[1-6w]+( [1-6w]+)*\b", step)
    if dice is None or game.is_chance():
        return dice is not None
    if game.state.thrown:  # Here a face is kept. A re-throw must start with "roll".
        return False
    if len(dice[0]) != game.state.dice_left:
        return (
            len(dice[0]) > 2
        )  # A face or a tile is shorter, so this is at least meant as a throw.
    for action in game.legal_actions():
        if isinstance(action, pk.Take | pk.Steal) and str(action.tile) == dice[0]:
            raise pk.PickominoError(
                f"type '{action}' for the tile, or 'roll {dice[0]}' for the dice"
            )
    return True

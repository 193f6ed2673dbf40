"""What a player may type for a move."""

from __future__ import annotations

import pickomino as pk


def after_move(game: pk.Game, typed: str) -> list[pk.Game]:
    """The game after each action that the text stands for."""
    action = _action(game, typed.strip().lower())
    if isinstance(action, pk.Throw) and game.seed is None and pk.Roll() in game.legal_actions():
        rolled = game.apply(pk.Roll())
        return [rolled, rolled.apply(action)]
    return [game.apply(action)]


def _action(game: pk.Game, text: str) -> pk.Action:
    if text and not text.strip("0123456789w "):
        is_face = len(text) == 1 and game.seed is not None
        return _keep(game.state, text) if game.state.thrown or is_face else pk.Throw(text)
    if game.is_chance():
        if not text:
            raise pk.PickominoError(f"type the {game.state.dice_left} dice that were thrown")
        return pk.parse_action(text)
    # The start of a word will do, or nothing at all, where it fits just one move.
    fitting = [action for action in game.legal_actions() if str(action).split()[0].startswith(text)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise pk.PickominoError(f"choose one of: {', '.join(map(str, fitting))}")
    return pk.parse_action(text)


def _keep(state: pk.State, text: str) -> pk.Keep:
    """The face is typed once, or once for each die that shows it."""
    dice, keep = pk.Dice(text), pk.Keep(text[0])
    if len(dice) > 1 and dice != pk.Dice([keep.face] * state.thrown.count(keep.face)):
        raise pk.PickominoError("type just the face to keep")
    return keep

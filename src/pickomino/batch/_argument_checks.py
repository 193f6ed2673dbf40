"""Checks on the arrays that callers pass in."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.values.errors import IllegalActionError, PickominoError
from ._byte_arrays import Flags, Small, as_numbers
from ._conversions import numbered_actions, state_of
from ._games import Games

MAX_SIZE = 2**24


def to_actions(actions: ArrayLike, games: Games, idle: Flags) -> Small:
    """Return the caller's actions as one byte for each game, with -1 for the `idle` games.

    Refuse a wrong shape or type, or a number that no action has. Legality is not checked here.
    """
    given = _array(actions, "the actions")
    if given.shape != idle.shape:
        raise PickominoError(f"the actions must have the shape {idle.shape}, not {given.shape}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"the actions must be integers, not {given.dtype}")
    # Seen without its sign, a negative number is a huge one.
    if given.astype(np.int64, copy=False).view(np.uint64).max() >= len(games.legal):
        out_of_range = ((given < 0) | (given >= len(games.legal))) & ~idle
        if out_of_range.any():
            game = out_of_range.argmax()
            cause = f"an action must be from 0 to {len(games.legal) - 1}, not {given[game]}"
            raise PickominoError(f"game {game}: {cause}")
    numbers: Small = given.astype(np.int8) | -as_numbers(idle)  # -1 has every bit set.
    return numbers


def is_illegal(actions: Small, games: Games) -> Flags:
    """Return, for each game, whether its action is illegal. The idle action -1 is never illegal."""
    # Looking the mask up as one flat array is quicker than indexing it by two arrays.
    cells = actions.astype(np.intp)
    cells *= len(actions)
    cells += np.arange(len(actions))
    found: Flags = ~games.legal.take(cells) & (actions >= 0)
    return found


def refuse_illegal(actions: Small, games: Games) -> None:
    """Raise `IllegalActionError` for the first game whose numbered action is illegal, if any."""
    illegal = is_illegal(actions, games)
    if illegal.any():
        game = int(illegal.argmax())
        try:
            state_of(games, game).apply(numbered_actions(games.rules)[actions[game]])
        except IllegalActionError as error:
            error.args = (f"game {game}: {error}",)
            raise


def to_indices(where: ArrayLike, size: int) -> NDArray[np.intp]:
    """Return the numbers of the games that `where` selects, as flags or as numbers below `size`."""
    given = _array(where, "the games")
    if given.dtype == bool:
        if given.shape != (size,):
            raise PickominoError(f"the flags must have the shape {(size,)}, not {given.shape}")
        return np.flatnonzero(given)
    if given.size and given.dtype.kind not in "iu":
        raise TypeError(f"the games must be flags or integers, not {given.dtype}")
    if given.ndim > 1:
        raise PickominoError(f"the games must be a flat list, not of the shape {given.shape}")
    out_of_range = given[(given < 0) | (given >= size)]
    if len(out_of_range):
        raise PickominoError(f"a game must be from 0 to {size - 1}, not {out_of_range[0]}")
    return given.astype(np.intp).ravel()


def _array(values: ArrayLike, what: str) -> NDArray[Any]:
    """Return the values as an array. Refuse a ragged list, with an error that calls it `what`."""
    try:
        return np.asarray(values)
    except ValueError:
        raise PickominoError(f"{what} must be a flat list") from None

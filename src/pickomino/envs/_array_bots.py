"""The opponents of the vector environment.

`random` and `greedy` move in all games at once. Any other bot is asked game by game.
"""

from __future__ import annotations

import numpy as np

from .. import bots
from .._core.values.game import Game
from ..arena._play import bot_error
from ..batch._byte_arrays import Flags, Small, as_numbers, sum_of_rows
from ..batch._conversions import numbered_actions, state_of
from ..batch._games import BUST, KEEP, POINTS, ROLL, WORM, Games
from ._random_streams import RandomSource, bot_generators


def choose(bot: bots.Bot, games: Games, where: Flags, chance: RandomSource) -> Small:
    """Return the number of the bot's action in each game.

    `where` flags the games in which the bot is to move. Ignore the answer for the other games.
    """
    if bot is bots.random:
        return any_legal(games, chance)
    if bot is bots.greedy:
        return _greedy(games)
    actions, generator_of = np.zeros(len(where), np.int8), bot_generators(chance)
    numbers = {action: number for number, action in enumerate(numbered_actions(games.rules))}
    for index in np.flatnonzero(where).tolist():
        state = state_of(games, index)
        try:
            state.apply(action := bot(state, generator_of(index)))
        except Exception as error:
            game = Game.from_state(state, manual_dice=True)
            raise bot_error(game, bot, error, "the game from this position") from error
        actions[index] = numbers[action]
    return actions


def any_legal(games: Games, chance: RandomSource) -> Small:
    """Return the number of a legal action for each game, drawn with equal chances."""
    legal = as_numbers(games.legal)
    wanted = (chance.random(legal.shape[1]) * sum_of_rows(legal)).astype(np.int8)
    actions = np.zeros(legal.shape[1], np.int8)
    for row in legal[:-1]:  # The action's number is how many rows pass before it comes up.
        wanted -= row
        actions += wanted >= 0
    return actions


def _greedy(games: Games) -> Small:
    """Return the number of the action that `bots.greedy` would choose in each game."""
    faces = np.arange(len(POINTS), dtype=np.int16)[:, None]
    # The order of `greedy`'s reasons, packed into one number: a worm in time, no 1s or 2s, the
    # points, and in the last three bits the face.
    appeal = ((POINTS > 2) * np.int16(100) + games.thrown * POINTS) * 8 + faces
    appeal[WORM] += (sum_of_rows(games.kept > 0) >= 2) * np.int16(2000)
    keep = (appeal * games.legal[KEEP]).max(axis=0) % 8 + KEEP.start

    # Steals have the last numbers, and the higher of two takes comes later.
    numbers = np.arange(len(games.legal), dtype=np.int8)[:, None]
    win = (as_numbers(games.legal[BUST + 1 :]) * numbers[BUST + 1 :]).max(axis=0)
    otherwise = np.where(win > 0, win, np.where(games.legal[ROLL], ROLL, BUST))
    return np.where(games.legal[KEEP].any(axis=0), keep, otherwise).astype(np.int8)

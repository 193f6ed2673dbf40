"""`Pickomino-v1` as a vector environment: many games on arrays, with their bots."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._core.support.arguments import at_least, integer_in
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules
from ..batch import _checks, _views
from ..batch._bytes import Flags, ones
from ..batch._games import BUST, ROLL, Games
from ..bots import Bot
from . import _array_bots
from ._episodes import MAX_TURNS, RENDER_FPS, RENDER_MODES, rendered, to_render_mode
from ._single import ENDS_TOO_SOON, ILLEGAL_PENALTY, MOST_DEALS, Setup

_Array: TypeAlias = NDArray[Any]
_Info: TypeAlias = dict[str, Any]


class VectorPickominoEnv(VectorEnv[Any, Any, Any]):
    """Takes the single environment's arguments, and two that are Gymnasium's own."""

    def __init__(
        self,
        num_envs: int = 1,
        opponents: Iterable[Bot | str] = ("greedy",),
        *,
        seat: int | None = 0,
        rules: Rules | str = "standard",
        render_mode: str | None = None,
        max_turns: int = MAX_TURNS,
        strict: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = integer_in(num_envs, 1, _checks.MAX_SIZE, "num_envs")
        self._setup = Setup(opponents, seat, rules, max_turns, strict)
        self.encoding, self.render_mode = self._setup.encoding, to_render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        limit = max_episode_steps
        self._max_steps = sys.maxsize if limit is None else at_least(limit, 1, "max_episode_steps")
        self.metadata = {
            "render_modes": RENDER_MODES,
            "render_fps": RENDER_FPS,
            "autoreset_mode": self.autoreset_mode,
        }
        self.single_observation_space, self.single_action_space = self._setup.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._games = Games(self.num_envs, self.encoding.players, self.encoding.rules)
        self._seats = np.zeros(self.num_envs, np.int8)
        self._turns = np.zeros(self.num_envs, np.int64)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, _Info]:
        super().reset(seed=None if seed is None else at_least(seed, 0, "the seed"))
        games = np.arange(self.num_envs)
        if options and "reset_mask" in options:
            self._check_running()
            games = _checks.to_indices(options["reset_mask"], self.num_envs)
        self._running = False  # And so it stays if a bot fails.
        self._deal(games)
        self._running = True
        return self._seen()

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, _Info]:
        self._check_running()
        games, were_over = self._games, self._over()
        if self.autoreset_mode == AutoresetMode.DISABLED and were_over.any():
            raise ResetNeeded("an episode has ended: call reset() with a reset_mask")
        numbers = _checks.to_actions(actions, games, were_over)
        if self._setup.strict:
            _checks.refuse_illegal(numbers, games)
        if (illegal := _checks.illegal(numbers, games)).any():
            numbers = np.where(illegal, _array_bots.any_legal(games, self.np_random), numbers)

        self._running = False
        games.apply(numbers, self.np_random)
        self._steps += 1
        self._turns += numbers >= BUST
        self._let_bots_play(np.flatnonzero(numbers >= BUST))
        self._deal(np.flatnonzero(were_over))
        terminated, over = games.done.copy(), self._over()
        rewards = _views.rewards(games)[np.arange(self.num_envs), self._seats]
        final = self._start_again(over) if self.autoreset_mode == AutoresetMode.SAME_STEP else {}
        self._running = True

        seen, info = self._seen()
        info |= final | {"illegal_action": illegal, "_illegal_action": ~were_over}
        return seen, rewards - ILLEGAL_PENALTY * illegal, terminated, over & ~terminated, info

    def action_masks(self) -> Flags:
        """By game and number, whether an action is legal. An ended episode has action 0 alone."""
        self._check_running()
        over = self._over()
        masks = self._games.legal & ~over
        masks[ROLL] |= over
        return masks.T

    def render(self) -> tuple[Any, ...] | None:
        self._check_running()
        if self.render_mode is None:
            return None
        states = (_views.state_of(self._games, game) for game in range(self.num_envs))
        games = (Game.from_state(state, manual_dice=True) for state in states)
        return tuple(rendered(game, self.render_mode) for game in games)

    def _check_running(self) -> None:
        if not self._running:
            raise ResetNeeded("no episodes are running: call reset() first")

    def _over(self) -> Flags:
        cut_short = (self._turns >= self._setup.max_turns) | (self._steps >= self._max_steps)
        return self._games.done | cut_short

    def _seen(self) -> tuple[_Array, _Info]:
        masks, everywhere = ones(self.action_masks()), np.ones(self.num_envs, bool)
        if self.render_mode == "human":
            self.render()
        seen = _views.observations(self._games, self._seats)
        return seen, {"action_mask": masks, "_action_mask": everywhere}

    def _start_again(self, over: Flags) -> _Info:
        if not len(ended := np.flatnonzero(over)):
            return {}
        last = np.full(self.num_envs, None)
        seen = _views.observations(self._games.some(ended), self._seats[ended])
        for game, observation in zip(ended, seen, strict=True):
            last[game] = observation
        self._deal(ended)
        return {"final_obs": last, "_final_obs": over, "final_info": {}, "_final_info": over.copy()}

    def _deal(self, games: NDArray[np.intp]) -> None:
        """An episode cannot start at its end, so a game that the bots finish at once is redealt."""
        if not len(games):
            return
        drawn = self.np_random.integers(self.encoding.players, size=len(games))
        self._seats[games] = drawn if self._setup.seat is None else self._setup.seat
        for _ in range(MOST_DEALS):
            self._games.restart(games)
            self._turns[games] = self._steps[games] = 0
            self._let_bots_play(games)
            if not len(games := games[self._over()[games]]):
                return
        raise PickominoError(ENDS_TOO_SOON)

    def _let_bots_play(self, games: NDArray[np.intp]) -> None:
        """In a copy of those games, since each turn takes many steps and concerns few games."""
        part, seats, turns = self._games.some(games), self._seats[games], self._turns[games]
        opponents = self._setup.opponents
        while (
            to_move := (part.player != seats) & ~part.done & (turns < self._setup.max_turns)
        ).any():
            actions, places = np.full(len(games), -1, np.int8), part.player - (part.player > seats)
            for bot in {id(bot): bot for bot in opponents}.values():
                is_its_turn = np.take([each is bot for each in opponents], places, mode="clip")
                where = to_move & is_its_turn
                actions = np.where(
                    where, _array_bots.choose(bot, part, where, self.np_random), actions
                )
            part.apply(actions, self.np_random)
            turns += actions >= BUST
        self._games.put(games, part)
        self._turns[games] = turns

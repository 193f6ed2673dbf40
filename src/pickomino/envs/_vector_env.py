"""`Pickomino-v1` as a vector environment: many games on arrays, with their bots."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, cast

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._core.support.arguments import at_least, integer_in, sequence
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules
from ..batch import _argument_checks, _conversions
from ..batch._byte_arrays import Flags, Small, as_numbers
from ..batch._games import BUST, ROLL, Games
from ..bots import Bot
from . import _array_bots
from ._episodes import MAX_TURNS, RENDER_FPS, RENDER_MODES, chosen_start, rendered, to_render_mode
from ._random_streams import RandomSource, Streams, fork
from ._single_env import ENDS_TOO_SOON, ILLEGAL_PENALTY, MOST_RESTARTS, SharedArguments

_Array: TypeAlias = NDArray[Any]
_Info: TypeAlias = dict[str, Any]
_Indices: TypeAlias = NDArray[np.intp]


class VectorPickominoEnv(VectorEnv[Any, Any, Any]):
    """Many `PickominoEnv` episodes at once, stepped together on arrays.

    It takes the arguments of `PickominoEnv`, and Gymnasium's own for a vector environment.
    """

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
        disable_env_checker: bool | None = None,  # There is no checker of vectors to disable.
    ) -> None:
        self.num_envs = integer_in(num_envs, 1, _argument_checks.MAX_SIZE, "num_envs")
        self._arguments = SharedArguments(opponents, seat, rules, max_turns, strict)
        self.encoding, self.render_mode = self._arguments.encoding, to_render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        limit = None if max_episode_steps == -1 else max_episode_steps  # As in `gymnasium.make`.
        self._max_steps = sys.maxsize if limit is None else at_least(limit, 1, "max_episode_steps")
        self.metadata = {
            "render_modes": RENDER_MODES,
            "render_fps": RENDER_FPS,
            "autoreset_mode": self.autoreset_mode,
        }
        self.single_observation_space, self.single_action_space = self._arguments.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._games = Games(self.num_envs, self.encoding.players, self.encoding.rules)
        self._seats = np.zeros(self.num_envs, np.int8)
        self._turns = np.zeros(self.num_envs, np.int64)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._streams: Streams | None = None
        self._running = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[_Array, _Info]:
        """Start new episodes, and return their observations and info.

        `seed` is one number or one for each game. The option "state" gives the starting position,
        and "reset_mask" selects the games.
        """
        start = chosen_start(options, self.encoding.players, self.encoding.rules)
        games = np.arange(self.num_envs)
        if options and "reset_mask" in options:
            self._check_running()
            games = _argument_checks.to_indices(options["reset_mask"], self.num_envs)
        if isinstance(seed, Iterable) and getattr(seed, "shape", None) != ():  # Not a 0-d array.
            self._seed_each(games, seed)
        elif seed is not None:
            super().reset(seed=at_least(seed, 0, "the seed"))
            self._streams = None
        self._running = False  # It stays false if a bot fails.
        self._start_episodes(games, _conversions.games_of([start]) if start else None)
        self._running = True
        return self._observe()

    def step(self, actions: _Array) -> tuple[_Array, _Array, _Array, _Array, _Info]:
        """Play the learner's action in each game, then the bots' turns, and restart ended episodes.

        Return the observations, the rewards, the flags terminated and truncated, and the info.
        """
        self._check_running()
        games, were_over = self._games, self._episode_ended()
        if self.autoreset_mode == AutoresetMode.DISABLED and were_over.any():
            raise ResetNeeded("an episode has ended: call reset() with a reset_mask")
        numbers = _argument_checks.to_actions(actions, games, were_over)
        if self._arguments.strict:
            _argument_checks.refuse_illegal(numbers, games)
        illegal, chance = (
            _argument_checks.is_illegal(numbers, games),
            self._random_source_for(np.arange(self.num_envs)),
        )
        if illegal.any():
            numbers = np.where(illegal, _array_bots.any_legal(games, chance), numbers)

        self._running = False
        _apply(games, numbers, self._random_source_for(np.arange(self.num_envs)))
        self._steps += 1
        self._turns += numbers >= BUST
        self._let_bots_play(np.flatnonzero(numbers >= BUST))
        self._start_episodes(np.flatnonzero(were_over))
        terminated, over = games.done.copy(), self._episode_ended()
        # Gymnasium's step limit truncates even an episode that has just terminated.
        truncated = (over & ~terminated) | (self._steps >= self._max_steps)
        rewards = _conversions.rewards(games)[np.arange(self.num_envs), self._seats]
        rewards -= ILLEGAL_PENALTY * illegal
        final, restarted = {}, were_over
        if self.autoreset_mode == AutoresetMode.SAME_STEP and over.any():
            final, restarted = self._final_info(over, illegal), over
            self._start_episodes(np.flatnonzero(over))
        self._running = True

        seen, info = self._observe()
        info |= final | _info_entry("illegal_action", illegal & ~restarted, ~restarted)
        return seen, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Return whether each action is legal, indexed by game and by the action's number.

        In a game that has ended, only action 0 is marked.
        """
        self._check_running()
        return self._masks()

    def render(self) -> tuple[Any, ...] | None:
        """Return a picture of each game as `render_mode` asks, or None if there is no mode."""
        self._check_running()
        if self.render_mode is None:
            return None
        states = (_conversions.state_of(self._games, game) for game in range(self.num_envs))
        games = (Game.from_state(state, manual_dice=True) for state in states)
        return tuple(rendered(game, self.render_mode) for game in games)

    def _check_running(self) -> None:
        """Raise `ResetNeeded` unless episodes are under way."""
        if not self._running:
            raise ResetNeeded("no episodes are running: call reset() first")

    def _seed_each(self, games: _Indices, given: Iterable[int | None]) -> None:
        """Seed a separate random stream for each of the games at the indices `games`.

        `given` must have an entry for every game of the environment. A game whose entry is None is
        not seeded anew.
        """
        seeds = [
            None if seed is None else at_least(seed, 0, "a seed")
            for seed in sequence(given, "the seeds")
        ]
        if len(seeds) != self.num_envs:
            raise PickominoError(f"{self.num_envs} games need as many seeds, not {len(seeds)}")
        if self._streams is None:
            self._streams = Streams(self.np_random.integers(2**64, size=len(seeds), dtype="uint64"))
        for game in games.tolist():
            if (seed := seeds[game]) is not None:
                self._streams.seed(game, seed)

    def _random_source_for(self, games: _Indices) -> RandomSource:
        """Return a random source for the games at the indices `games`.

        If each game has its own seed, that is a new stream for each, seeded from the game's own.
        Otherwise it is the generator that all games share.
        """
        return fork(self._streams or self.np_random, games)

    def _game_ended(self) -> Flags:
        """Return, for each game, whether its grill is empty or it has reached the turn limit."""
        return self._games.done | (self._turns >= self._arguments.max_turns)

    def _episode_ended(self) -> Flags:
        """Return, for each game, whether it has ended or has reached Gymnasium's step limit."""
        return self._game_ended() | (self._steps >= self._max_steps)

    def _masks(self) -> Flags:
        """Return the legal actions by game and number, with action 0 alone in an ended game."""
        ended = self._game_ended()
        masks = self._games.legal & ~ended
        masks[ROLL] |= ended
        return masks.T

    def _observe(self) -> tuple[_Array, _Info]:
        """Return the learner's observation of each game, and an info dict with the action masks.

        In the render mode "human", also print the positions.
        """
        if self.render_mode == "human":
            self.render()
        seen = _conversions.observations(self._games, self._seats)
        return seen, _info_entry(
            "action_mask", as_numbers(self._masks()), np.ones(self.num_envs, bool)
        )

    def _final_info(self, over: Flags, illegal: Flags) -> _Info:
        """Return Gymnasium's entries "final_obs" and "final_info" for the episodes that are `over`.

        They hold each one's last observation and action mask, and its flag in `illegal`, which says
        whether the learner's last action was illegal.
        """
        ended, last = np.flatnonzero(over), np.full(self.num_envs, None)
        seen = _conversions.observations(self._games.copy_of(ended), self._seats[ended])
        for game, observation in zip(ended, seen, strict=True):
            last[game] = observation
        info = _info_entry("action_mask", as_numbers(self._masks() & over[:, None]), over)
        info |= _info_entry("illegal_action", illegal & over, over)
        return _info_entry("final_obs", last, over) | _info_entry("final_info", info, over)

    def _start_episodes(self, games: _Indices, start: Games | None = None) -> None:
        """Restart the games at these indices, and let the bots play up to the learner's turn.

        They begin at the one position in `start`, or at the opening if that is None.
        """
        if not len(games):
            return
        drawn = self._random_source_for(games).integers(self.encoding.players, size=len(games))
        self._seats[games] = drawn if self._arguments.seat is None else self._arguments.seat
        # An episode cannot start at its end, so start again if the bots finish a game at once.
        for _ in range(MOST_RESTARTS):
            self._turns[games] = self._steps[games] = 0
            if start is None:
                self._games.restart(games)
            else:
                self._games.put(games, start)
                # A game that waited while the bots of others play would lose its throw.
                games = games[self._seats[games] != start.player]
            self._let_bots_play(games)
            if not len(games := games[self._episode_ended()[games]]):
                return
        raise PickominoError(ENDS_TOO_SOON)

    def _let_bots_play(self, games: _Indices) -> None:
        """Let the bots play in those games until the learner is to move or the game has ended."""
        # This works on a copy of those games, since a turn takes many steps and concerns few games.
        part, seats, turns = self._games.copy_of(games), self._seats[games], self._turns[games]
        opponents, chance = self._arguments.opponents, self._random_source_for(games)
        while (
            to_move := (part.player != seats) & ~part.done & (turns < self._arguments.max_turns)
        ).any():
            actions = np.full(len(games), -1, np.int8)
            # The list of opponents skips the learner's seat.
            places = np.where(part.player > seats, part.player - 1, part.player)
            for bot in {id(bot): bot for bot in opponents}.values():  # A bot may have no hash.
                is_its_turn = np.take([each is bot for each in opponents], places, mode="clip")
                where = to_move & is_its_turn
                actions = np.where(where, _array_bots.choose(bot, part, where, chance), actions)
            _apply(part, actions, chance)
            turns += actions >= BUST
        self._games.put(games, part)
        self._turns[games] = turns


def _apply(games: Games, actions: Small, chance: RandomSource) -> None:
    """Apply one action to each game, with dice from that source of random numbers."""
    # The batch draws with `random` alone, and only for the games that roll.
    games.apply(actions, cast(np.random.Generator, fork(chance, actions == ROLL)))


def _info_entry(key: str, values: object, present: Flags) -> _Info:
    """Return `{key: values, "_" + key: present}`, for a Gymnasium vector environment's info.

    `present` flags the games that have a value, and is copied.
    """
    return {key: values, f"_{key}": present.copy()}

"""The Gymnasium environment for one game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from .._core.support.arguments import at_least, instance, integer_in
from .._core.values.actions import Ending
from .._core.values.errors import IllegalActionError, PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules
from .._core.values.state import State
from ..arena._play import play_turns, seeded_game_and_generator, to_bots
from ..bots import Bot
from ._episodes import (
    MAX_TURNS,
    RENDER_FPS,
    RENDER_MODES,
    chosen_start,
    rendered,
    rewards,
    to_render_mode,
)
from ._fast_encoding import ActionNumbering, TileEncoder, observation
from .encoding import Encoding

ILLEGAL_PENALTY = 0.01  # Small, so as not to drown the result of the game.
MOST_RESTARTS = 100
ENDS_TOO_SOON = "the game or its turn limit ends before the learner's first turn"


class SharedArguments:
    """Checks and holds the arguments that the single and the vector environment both take."""

    def __init__(
        self,
        opponents: Iterable[Bot | str],
        seat: int | None,
        rules: Rules | str,
        max_turns: int,
        strict: bool,
    ) -> None:
        self.opponents = to_bots(opponents)
        self.encoding = Encoding(len(self.opponents) + 1, rules)
        self.seat = None if seat is None else integer_in(seat, 0, len(self.opponents), "the seat")
        self.max_turns = at_least(max_turns, 1, "max_turns")
        self.strict = instance(strict, bool, "strict")

    def spaces(self) -> tuple[Any, Any]:
        """Return one game's observation space and action space."""
        return Box(0, 1, (self.encoding.size,), np.float32), Discrete(len(self.encoding.actions))


class PickominoEnv(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """An environment in which one learner plays against bots.

    The bots play their turns inside ``reset`` and ``step``.

    >>> from pickomino.envs.gymnasium import PickominoEnv
    >>> env = PickominoEnv(["greedy", "random"])
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = env.step(0)
    >>> env.action_masks()[1:7].any().item()
    True

    :param opponents: 1 to 6 bots or their names, in the order of their seats.
    :param seat: the learner's seat; ``None`` draws one for each episode.
    :param render_mode: ``"ansi"`` returns the text picture, ``"human"`` prints it, and
        ``"rgb_array"`` returns the picture as pixels.
    :param max_turns: after so many turns of all players together, the episode is truncated.
    :param strict: raise for an illegal action, where otherwise a random legal one is played.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    encoding: Encoding
    """What the actions and observations mean."""
    game: Game
    """The game so far, after a reset. It holds the seed, so keep it from the learner."""
    seat: int
    """The learner's seat, after a reset."""

    def __init__(
        self,
        opponents: Iterable[Bot | str] = ("greedy",),
        *,
        seat: int | None = 0,
        rules: Rules | str = "standard",
        render_mode: str | None = None,
        max_turns: int = MAX_TURNS,
        strict: bool = False,
    ) -> None:
        self._arguments = SharedArguments(opponents, seat, rules, max_turns, strict)
        self.encoding, self.render_mode = self._arguments.encoding, to_render_mode(render_mode)
        self.observation_space, self.action_space = self._arguments.spaces()
        self._numbering = ActionNumbering(self.encoding.rules)
        self._tile_encoder = TileEncoder(self.encoding.players, self.encoding.rules)
        self._running = False

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal now, by its number.

        Once the episode has ended, only action 0 is marked.
        """
        return self._mask().astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a game and let the bots play up to the learner's first turn.

        :param options: ``{"state": state}`` starts this episode at that position.
        """
        players, rules = self.encoding.players, self.encoding.rules
        start = chosen_start(options, players, rules) or State.initial(players, rules=rules)
        super().reset(seed=None if seed is None else at_least(seed, 0, "the seed"))
        seat = self._arguments.seat
        self.seat = int(self.np_random.integers(players)) if seat is None else seat
        # An episode cannot start at its end, so start again if the bots finish the game at once.
        for _ in range(MOST_RESTARTS):
            self.game, self._rng = seeded_game_and_generator(start, self.np_random.bytes(16).hex())
            self._turns_left = self._arguments.max_turns
            self._let_bots_play()
            if self._running:
                return self._observe()
        raise PickominoError(ENDS_TOO_SOON)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Play the learner's action, given by number, and the bots' turns if it ends the turn.

        Return the observation, the reward, whether the game is over, whether the turn limit cut it
        short, and the info.
        """
        if not self._running:
            raise ResetNeeded("no episode is running: call reset() first")
        illegal = False
        try:
            self.game = self.game.apply(chosen := self._numbering.action(action))
        except IllegalActionError:
            if (
                self._arguments.strict
            ):  # Not the default, since Gymnasium's own checker ignores masks.
                raise
            illegal, legal = True, self._numbering.legal(self.game.state)
            chosen = self._numbering.action(legal[self.np_random.integers(len(legal))])
            self.game = self.game.apply(chosen)
        if isinstance(chosen, Ending):
            self._turns_left -= 1
            self._let_bots_play()
        seen, info = self._observe()
        info["illegal_action"] = illegal
        over = self.game.is_terminal()
        reward = rewards(self.game.state)[self.seat] if over else 0.0
        return seen, reward - ILLEGAL_PENALTY * illegal, over, not (over or self._running), info

    def render(self) -> Any:
        """Return or print a picture of the position, as ``render_mode`` asks."""
        return rendered(self._game(), self.render_mode)

    def _game(self) -> Game:
        """Return the current game. Raise `ResetNeeded` if there is none yet."""
        if not hasattr(self, "game"):
            raise ResetNeeded("there is no game yet: call reset() first")
        return self.game

    def _let_bots_play(self) -> None:
        """Let the bots play until the learner is to move or the episode has ended."""
        self._running = False  # It stays false if a bot fails.
        bots, seat = self._arguments.opponents, self.seat
        turns = min((seat - self.game.state.player) % self.encoding.players, self._turns_left)
        # The learner's seat needs a filler, which is never asked.
        seated = (*bots[:seat], bots[0], *bots[seat:])
        self.game = play_turns(self.game, seated, self._rng, turns, "the episode")
        self._encoded_tiles = self._tile_encoder.encode(self.game.state, seat)
        self._turns_left -= turns
        self._running = self._turns_left > 0 and not self.game.is_terminal()

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Return the learner's observation, and an info dict with its "action_mask".

        In the render mode "human", also print the position.
        """
        if self.render_mode == "human":
            self.render()
        return observation(self._encoded_tiles, self.game.state), {"action_mask": self._mask()}

    def _mask(self) -> NDArray[np.int8]:
        """Return an array by action number with 1 for each legal action, and 0 for the others.

        Once the episode has ended, only action 0 has a 1.
        """
        mask = self._numbering.mask(self._game().state)
        if not self._running:  # An empty mask would make a sampler divide by zero.
            mask[:] = 0
            mask[0] = 1
        return mask

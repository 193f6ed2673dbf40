"""A Gymnasium environment for one learner against bots. Importing it registers the id."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any, SupportsIndex

from .._core.arguments import at_least, instance, integer_in
from .._core.errors import IllegalActionError, PickominoError
from .._core.game import Game
from .._core.rules import Rules
from .._extras import needs
from ._episodes import MAX_TURNS, RENDER_MODES, rendered, rewards, to_render_mode

with needs("rl"):
    import gymnasium
    import numpy as np
    from gymnasium.error import ResetNeeded
    from numpy.typing import NDArray

    from ..arena._play import deal, play_out, to_bots
    from ..bots import Bot
    from ._observations import observation
    from .encoding import Encoding

__all__ = ["ENV_ID", "PickominoEnv"]

ENV_ID = "pickomino/Pickomino-v0"

_ILLEGAL_REWARD = -1.0
_MOST_DEALS = 100


class PickominoEnv(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """One learner's seat. The bots play their turns inside ``reset`` and ``step``.

    :param opponents: 1 to 6 bots or their names, in the order of their seats.
    :param seat: the learner's seat; ``None`` draws one for each episode.
    :param render_mode: ``"ansi"`` returns the text picture, and ``"human"`` prints it.
    :param max_turns: after so many turns of all players together, the episode is truncated.
    :param strict: raise for an illegal action, where otherwise it is reported and penalised.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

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
        self._opponents = to_bots(opponents)
        self.encoding = Encoding(len(self._opponents) + 1, rules)
        self._seat = None if seat is None else integer_in(seat, 0, len(self._opponents), "the seat")
        self.render_mode = to_render_mode(render_mode)
        self._max_turns = at_least(max_turns, 1, "max_turns")
        self._strict = instance(strict, bool, "strict")
        self._running = self._warned = False
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))  # type: ignore[assignment, unused-ignore]
        self.observation_space = gymnasium.spaces.Box(0, 1, (self.encoding.size,), np.float32)

    def action_masks(self) -> NDArray[np.bool_]:
        """By number, whether an action is legal now."""
        return self.encoding.mask(self._game().state).astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a game and let the bots play up to the learner's first turn."""
        super().reset(seed=None if seed is None else at_least(seed, 0, "the seed"))
        players = self.encoding.players
        self.seat = int(self.np_random.integers(players)) if self._seat is None else self._seat
        # An episode cannot start at its end, so a game that the bots finish at once is redealt.
        for _ in range(_MOST_DEALS):
            self.game, self._rng = deal(
                players, self.encoding.rules, self.np_random.bytes(16).hex()
            )
            self._turns_left = self._max_turns
            self._let_bots_play()
            if self._running:
                return self._seen()
        raise PickominoError("the game or its turn limit ends before the learner's first turn")

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Play the learner's action and, if that ends its turn, the bots' turns."""
        if not self._running:
            raise ResetNeeded("no episode is running: call reset() first")
        try:
            self.game = self.game.apply(self.encoding._action(action))
        except IllegalActionError as error:
            if self._strict:
                raise
            return self._penalised(error)
        if self.game.state.player != self.seat:
            self._turns_left -= 1
            self._let_bots_play()
        seen, info = self._seen()
        if self._running:
            return seen, 0.0, False, False, info
        over = self.game.is_terminal()
        return seen, rewards(self.game.state)[self.seat], over, not over, info

    def render(self) -> str | None:  # type: ignore[override, unused-ignore]
        """The text picture, as ``render_mode`` asks."""
        return rendered(self._game(), self.render_mode)

    def _game(self) -> Game:
        if not hasattr(self, "game"):
            raise ResetNeeded("there is no game yet: call reset() first")
        return self.game

    def _let_bots_play(self) -> None:
        self._running = False  # And so it stays if a bot fails.
        bots, seat = self._opponents, self.seat
        turns = min((seat - self.game.state.player) % self.encoding.players, self._turns_left)
        # The learner's seat needs a filler, which is never asked.
        seated = (*bots[:seat], bots[0], *bots[seat:])
        self.game = play_out(self.game, seated, self._rng, turns, "the episode")
        self._table_part = self.encoding._table_part.of(self.game.state, seat)
        self._turns_left -= turns
        self._running = self._turns_left > 0 and not self.game.is_terminal()

    def _seen(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        state = self.game.state
        return observation(self._table_part, state), {"action_mask": self.encoding._mask(state)}

    def _penalised(
        self, error: IllegalActionError
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Gymnasium's own checker ignores masks, so an illegal action cannot raise by default."""
        if not self._warned:
            self._warned = True
            logging.getLogger(__name__).warning(
                "illegal action (%s); choose by the mask. Further ones show only in info", error
            )
        self._turns_left -= 1  # Or a policy that repeats it would never reach an end.
        self._running = self._turns_left > 0
        seen, info = self._seen()
        info["illegal_action"] = error.reason
        return seen, _ILLEGAL_REWARD, False, not self._running, info


# Without wrappers, `action_masks` is within reach of whatever `gymnasium.make` returns.
gymnasium.register(
    ENV_ID, f"{__name__}:PickominoEnv", order_enforce=False, disable_env_checker=True
)

"""A PettingZoo environment in which every seat is an agent."""

from __future__ import annotations

from typing import Any

from .._core.support.arguments import at_least
from .._core.values.actions import Ending
from .._core.values.game import Game
from .._core.values.rules import Rules
from .._core.values.state import State
from .._extras import needs
from ._episodes import (
    MAX_TURNS,
    RENDER_FPS,
    RENDER_MODES,
    chosen_start,
    rendered,
    rewards,
    to_render_mode,
)

with needs("rl"):
    import numpy as np
    import pettingzoo
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from ._fast_encoding import ActionNumbering
    from .encoding import Encoding

__all__ = ["env", "raw_env"]

_Observation = dict[str, NDArray[np.float32] | NDArray[np.int8]]


def env(
    players: int = 2,
    rules: Rules | str = "standard",
    render_mode: str | None = None,
    *,
    max_turns: int = MAX_TURNS,
) -> AECEnv[str, _Observation, int]:
    """Return an AEC environment with the agents ``player_0``, ``player_1`` and so on.

    It also has the attributes ``encoding`` and, after a reset, ``game``.

    >>> from pickomino.envs.pettingzoo import env
    >>> env(players=3).possible_agents
    ['player_0', 'player_1', 'player_2']

    :param render_mode: ``"ansi"`` returns the text picture, ``"human"`` prints it, and
        ``"rgb_array"`` returns the picture as pixels.
    :param max_turns: after so many turns of all players together, the episode is truncated.
    """
    return OrderEnforcingWrapper(raw_env(players, rules, render_mode, max_turns=max_turns))


def raw_env(
    players: int = 2,
    rules: Rules | str = "standard",
    render_mode: str | None = None,
    *,
    max_turns: int = MAX_TURNS,
) -> AECEnv[str, _Observation, int]:
    """Return a PettingZoo AEC environment with an agent for each seat, and no wrapper.

    It takes the arguments of :func:`env`, but does not check the order of calls. ``render_mode`` is
    ``"ansi"``, ``"human"`` or ``"rgb_array"``, and an episode is truncated after ``max_turns``
    turns.

    >>> from pickomino.envs.pettingzoo import raw_env
    >>> raw_env().state_space.shape
    (121,)
    """
    return _PickominoAECEnv(Encoding(players, rules), render_mode, max_turns)


class _PickominoAECEnv(AECEnv[str, _Observation, int]):  # type: ignore[misc]
    """A game of Pickomino in which the agents act one after another."""

    metadata = {  # noqa: RUF012 - PettingZoo's convention.
        "name": "pickomino_v0",
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }
    game: Game

    def __init__(self, encoding: Encoding, render_mode: str | None, max_turns: int) -> None:
        super().__init__()
        self.encoding, self._numbering = encoding, ActionNumbering(encoding.rules)
        self.state_space = spaces.Box(0, 1, (encoding.size,), np.float32)
        self.render_mode = to_render_mode(render_mode)
        self._max_turns = at_least(max_turns, 1, "max_turns")
        self._seeds = np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        self.action_spaces = {
            agent: spaces.Discrete(len(encoding.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoding.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(encoding.actions),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game, from the opening or from the option "state"."""
        players, rules = self.encoding.players, self.encoding.rules
        start = chosen_start(options, players, rules) or State.initial(players, rules=rules)
        if seed is not None:
            self._seeds = np.random.default_rng(at_least(seed, 0, "the seed"))
        self.agents = list(self.possible_agents)
        self._turns_left = self._max_turns
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        dice = int.from_bytes(self._seeds.bytes(16))
        self._move_to(Game.from_state(start, names=self.agents, seed=dice))

    def step(self, action: int | None) -> None:
        """Play the selected agent's action. If that agent's episode has ended, remove the agent."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        game = self.game.apply(chosen := self._numbering.action(action))
        self._turns_left -= isinstance(chosen, Ending)
        self._move_to(game)
        self._accumulate_rewards()

    def observe(self, agent: str) -> _Observation:
        """Return the agent's observation and action mask. Only the mover's mask marks actions."""
        seat, state = self.possible_agents.index(agent), self.game.state
        mask = self.encoding.mask(state)
        if seat != state.player:
            mask[:] = 0
        return {"observation": self.encoding.observe(state, seat), "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Return the whole position, which is what seat 0 observes, since nothing is hidden."""
        return self.encoding.observe(self.game.state, 0)

    def render(self) -> Any:
        return rendered(self.game, self.render_mode)

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""

    def _move_to(self, game: Game) -> None:
        """Make this the current game, and update the selected agent, rewards and end flags."""
        self.game, over = game, game.is_terminal()
        self.agent_selection = self.agents[game.state.player]
        self.rewards = dict(zip(self.agents, rewards(game.state), strict=True))
        self.terminations = dict.fromkeys(self.agents, over)
        self.truncations = dict.fromkeys(self.agents, not over and not self._turns_left)
        if self.render_mode == "human":
            self.render()


if hasattr(pettingzoo, "register"):  # Older versions have no registry.
    pettingzoo.register("aec", "pickomino/pickomino-v0", f"{__name__}:env")

"""What all the environments share besides their encoding: rewards, starts and rendering."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._core.support.arguments import instance, shown, suggestion
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules
from .._core.values.state import State
from .._extras import needs

MAX_TURNS = 2_000
RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 2


def rewards(state: State) -> list[float]:
    """Return each seat's reward: 0 until the end, then 1 for a sole winner. They add up to 0."""
    players, winners = len(state.stacks), state.winners()
    if not winners:
        return [0.0] * players
    shares = [(seat in winners) * players / len(winners) for seat in range(players)]
    return [(share - 1) / (players - 1) for share in shares]


def chosen_start(options: Mapping[str, Any] | None, players: int, rules: Rules) -> State | None:
    """Return `options["state"]`, the position to start an episode from, or None if it is absent.

    Raise `PickominoError` for a state that is over, has rolling dice, or has other rules or another
    number of players than those given.
    """
    if not options or options.get("state") is None:
        return None
    state: State = instance(options["state"], State, "the option 'state'")
    if (len(state.stacks), state.rules) != (players, rules):
        raise PickominoError("the state has other rules or players than the environment")
    if state.is_terminal():
        raise PickominoError("an episode cannot start at a finished game")
    if state.rolling:
        raise PickominoError("the state's dice are rolling: apply a throw first")
    return state


def to_render_mode(mode: str | None) -> str | None:
    """Return the render mode unchanged. Refuse one that is unknown."""
    if mode is not None and instance(mode, str, "render_mode") not in RENDER_MODES:
        hint = suggestion(mode, RENDER_MODES)
        raise PickominoError(f"there is no render mode {shown(mode)}: {hint}")
    return mode


def rendered(game: Game, mode: str | None) -> Any:
    """Return the game's pixels for "rgb_array" or text for "ansi". Print it for "human"."""
    if mode == "rgb_array":
        with needs("rl"):
            from ._frames import frame

        return frame(game)
    if mode == "human":
        print(game, end="\n\n")
    return str(game) if mode == "ansi" else None

"""Computer players.

A bot is a function that takes a state and a ``random.Random``, and returns a legal action. It is
never asked while the dice are rolling, or once the game is over. The bots in this module also
take a game in place of its state. ``turn_optimal`` and ``expert`` need the extra ``ai``.

All four take ``forfeited``, the seats that can no longer win. ``turn_optimal`` and ``expert`` do
not play against those seats. ``random`` and ``greedy`` play against nobody, and ignore it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from random import Random
from typing import TypeAlias

from .._core.support.arguments import wrong_type
from .._core.support.immutable import FrozenMap
from .._core.support.internal import choices
from .._core.values.actions import Action
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.state import State
from ._greedy import greedy_action

__all__ = ["BOTS", "Bot", "expert", "greedy", "random", "turn_optimal"]

Bot: TypeAlias = Callable[[State, Random], Action]


def random(state: State | Game, rng: Random, *, forfeited: Iterable[int] = ()) -> Action:
    """Return a legal action at random. Each is as likely as the others.

    >>> from random import Random
    >>> from pickomino import bots
    >>> bots.random(new_game(2), Random())
    Roll()
    """
    return rng.choice(choices(_state_with_a_choice(state)))


def greedy(state: State | Game, rng: Random, *, forfeited: Iterable[int] = ()) -> Action:
    """Choose by a rule of thumb: keep the most points, get a worm in time, stop at the first tile.

    Under house rules it uses a re-throw only to escape a sure bust, and picks the best tile.

    >>> from random import Random
    >>> from pickomino import bots
    >>> bots.greedy(State.setup([[], []], kept="WWWW1"), Random())
    Take(tile=21)
    """
    return greedy_action(_state_with_a_choice(state))


def turn_optimal(state: State | Game, rng: Random, *, forfeited: Iterable[int] = ()) -> Action:
    """Return the action that gains the most worms on the other players in this turn, on average.

    That is exact play for the objective ``"lead"``. Where a house rule decides the places, or
    another seat has forfeited, it plays for ``"standing"`` instead.

    >>> from random import Random
    >>> from pickomino import bots
    >>> bots.turn_optimal(State.setup([[], [26]], kept="WWWW33"), Random())
    Steal(tile=26)
    """
    return _load_solver()(_state_with_a_choice(state), forfeited, is_expert=False)


def expert(state: State | Game, rng: Random, *, forfeited: Iterable[int] = ()) -> Action:
    """Return the action that a hint would give: that with the best chance of winning the game.

    Under house rules there are no winning chances, and it plays for the objective ``"standing"``.
    Where every player would do best to wait for ever, it plays on instead.

    >>> from random import Random
    >>> from pickomino import bots
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> bots.expert(behind, Random())
    Roll()
    """
    return _load_solver()(_state_with_a_choice(state), forfeited, is_expert=True)


BOTS: Mapping[str, Bot] = FrozenMap(
    {bot.__name__: bot for bot in (random, greedy, turn_optimal, expert)}
)


@cache
def _load_solver() -> Callable[..., Action]:
    """Import and return the function that solves a turn for `turn_optimal` and `expert`."""
    from ._solving import best_action  # Not at the top, so that the other two bots need no NumPy.

    return best_action


def _state_with_a_choice(position: State | Game) -> State:
    """Return the state of a state or a game. Raise an error if no player has to choose in it."""
    if type(position) is State:
        state = position
    elif isinstance(position, Game):
        state = position.state
    else:
        raise wrong_type("the state", "a State or a Game", position)
    if not choices(state):
        cause = "the dice are rolling" if state.rolling else "the game is over"
        raise PickominoError(f"a bot has nothing to choose: {cause}")
    return state

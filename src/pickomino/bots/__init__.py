"""Computer players.

A bot is a function from a state and a ``random.Random`` to a legal action. It is never asked
about rolling dice or a finished game. ``turn_optimal`` and ``expert`` need the extra ``ai``.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from random import Random
from typing import TypeAlias

from .._core.support.arguments import instance
from .._core.support.immutable import FrozenMap
from .._core.support.internal import choices as choices_in
from .._core.support.internal import dice_from_tally, faces_of, is_overridden, tally_of
from .._core.values.actions import BUST, KEEPS, ROLL, Action, Keep, Steal, Take
from .._core.values.dice import Face
from .._core.values.errors import PickominoError
from .._core.values.state import State

__all__ = ["BOTS", "Bot", "expert", "greedy", "random", "turn_optimal"]

Bot: TypeAlias = Callable[[State, Random], Action]


def random(state: State, rng: Random) -> Action:
    """Any legal action, each as likely as the others.

    >>> from random import Random
    >>> from pickomino import bots
    >>> bots.random(State.initial(2), Random())
    Roll()
    """
    return rng.choice(_choices(state))


def greedy(state: State, rng: Random) -> Action:
    """A rule of thumb: keep the most points, secure a worm in time, and stop at the first tile.

    Under house rules it throws again only to escape a sure bust, and picks the best tile.

    >>> from random import Random
    >>> from pickomino import bots
    >>> bots.greedy(State.setup([[], []], kept="WWWW1"), Random())
    Take(tile=21)
    """
    choices = _choices(state)
    if type(choices[-1]) is Keep:
        # Worms come first from the third throw on.
        for keep in _by_appeal(tally_of(state.thrown), len(faces_of(state.kept)) >= 2):
            for choice in choices:  # By identity: `in` would compare actions, which is slow.
                if choice is keep:
                    if choices[0] is ROLL and state.apply(keep).legal_actions() == (BUST,):
                        return ROLL
                    return keep
    for action in choices:
        if type(action) is Steal or type(action) is Take:
            return _best_tile(state, choices) if state.rules.house_rules else action
    return choices[0]


def turn_optimal(state: State, rng: Random) -> Action:
    """Exact play for the objective ``"lead"``, one turn at a time.

    Where a house rule decides the places, it plays for those.

    >>> from random import Random
    >>> from pickomino import bots
    >>> bots.turn_optimal(State.setup([[], [26]], kept="WWWW33"), Random())
    Steal(tile=26)
    """
    best, choices = _solver(), _choices(state)
    return choices[0] if len(choices) == 1 else best(state, to_win=False)


def expert(state: State, rng: Random) -> Action:
    """Exact play for the objective ``"win"``, a learned chance of winning the game.

    Where every player would do best to wait for ever, it plays on instead. Under house rules,
    which have no winning chances, it plays as :func:`turn_optimal`.

    >>> from random import Random
    >>> from pickomino import bots
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> bots.expert(behind, Random())
    Roll()
    """
    best, choices = _solver(), _choices(state)
    return choices[0] if len(choices) == 1 else best(state, to_win=True)


BOTS: Mapping[str, Bot] = FrozenMap(
    {bot.__name__: bot for bot in (random, greedy, turn_optimal, expert)}
)


@cache
def _solver() -> Callable[..., Action]:
    """Imported at the first use, so that the other bots need no NumPy."""
    from ._solving import best

    return best


def _choices(state: State) -> tuple[Action, ...]:
    if type(state) is State and (choices := choices_in(state)):
        return choices
    rolling = instance(state, State, "the state").rolling
    cause = "the dice are rolling" if rolling else "the game is over"
    raise PickominoError(f"a bot has nothing to choose: {cause}")


def _best_tile(state: State, choices: tuple[Action, ...]) -> Action:
    """A house rule may offer many tiles, and one may be worth nothing, as a partner's is."""
    tiles = [action for action in choices if isinstance(action, Steal | Take)]
    seat, by_place = state.player, is_overridden(state.rules, "places")

    def appeal(tile: Action) -> tuple[int, int]:
        after = state.apply(tile)
        return -after.places()[seat] if by_place else 0, after.scores()[seat]

    return max(tiles, key=appeal)


@lru_cache(maxsize=2**13)
def _by_appeal(tally: int, needs_worm: bool) -> list[Keep]:
    """Ones and twos are a last resort."""
    thrown = dice_from_tally(tally)

    def appeal(face: Face) -> tuple[bool, bool, int, Face]:
        points = face.points * thrown.count(face)
        return needs_worm and face is Face.WORM, face.points > 2, points, face

    return [KEEPS[face] for face in sorted(faces_of(thrown), key=appeal, reverse=True)]

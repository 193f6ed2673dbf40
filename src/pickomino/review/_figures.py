"""The figures of one move, and of one player."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, final

import attrs

from .. import odds
from .._core.support.immutable import FrozenMap
from .._core.values.actions import Action, Bust
from .._core.values.state import State

Grade: TypeAlias = Literal["good", "doubtful", "mistake", "blunder"]

# The least loss of each grade.
GRADES: dict[Grade, float] = {"good": 0, "doubtful": 0.02, "mistake": 0.04, "blunder": 0.08}
_TILES_NAMED = 3


@final
@attrs.frozen(kw_only=True)
class Decision:
    """An action that had an alternative."""

    ply: int
    """The game's ply before it."""
    turn: int
    """The number of its turn, from 1."""
    player: int
    """The seat that chose."""
    state: State
    """The position before it."""
    played: Action
    """What was chosen."""
    best: Action
    """What gives the best chance of winning."""
    loss: float
    """The chance of winning that was given up, from 0 to 1."""

    @property
    def grade(self) -> Grade:
        """By its loss: doubtful from 0.02, a mistake from 0.04, and a blunder from 0.08."""
        return [grade for grade, least in GRADES.items() if self.loss >= least][-1]

    def reasons(self) -> tuple[str, str]:
        """In English, what to expect from the played action, and from the best.

        >>> from pickomino import review
        >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
        >>> review.analyse(Game.from_state(behind).apply(Take(21))).decisions[0].reasons()
        ('take 21: wins 0.0%', 'roll: wins ...%, busts ...%; likely tiles: ...')
        """
        advice = {each.action: each for each in odds.advise(self.state, "win")}
        return _prospects(advice[self.played]), _prospects(advice[self.best])


@final
@attrs.frozen(kw_only=True)
class Performance:
    """One player's skill and luck."""

    error_rate: float
    """The mean loss of their decisions; 0 if they had none."""
    luck: float
    """What their own throws did to their chance of winning."""
    grades: Mapping[Grade, int]
    """How many of their decisions have each grade; read-only."""
    net_luck: float
    """What all throws, the other players' too, did to it. Over the seats, it adds up to zero."""

    @property
    def decisions(self) -> int:
        """How many decisions they had."""
        return sum(self.grades.values())


def count_grades(grades: Iterable[Grade]) -> Mapping[Grade, int]:
    counts = Counter(grades)
    return FrozenMap({grade: counts[grade] for grade in GRADES})


def _prospects(advice: odds.Advice) -> str:
    words = f"{advice.action}: wins {advice.value:.1%}"
    if advice.action in advice.outcomes:  # It ends the turn.
        return words
    tiles = [ending for ending in advice.outcomes if not isinstance(ending, Bust)]
    tiles.sort(key=lambda ending: -advice.outcomes[ending])
    likely = ", ".join(f"{tile} ({advice.outcomes[tile]:.0%})" for tile in tiles[:_TILES_NAMED])
    return f"{words}, busts {advice.bust_chance:.0%}; likely tiles: {likely or 'none'}"

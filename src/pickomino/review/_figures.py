"""The figures of a review: those of one move, of one player in a game, and over many games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, final

import attrs

from .. import odds, records
from .._core.support.immutable import FrozenMap
from .._core.values.actions import ROLL, Action, Bust
from .._core.values.state import State
from ..records import Record

Grade: TypeAlias = Literal["good", "doubtful", "mistake", "blunder"]
ReviewObjective: TypeAlias = Literal["win", "standing"]

GRADES: tuple[Grade, ...] = ("good", "doubtful", "mistake", "blunder")
OBJECTIVES: tuple[ReviewObjective, ...] = ("win", "standing")

_LEAST_LOSS_OF_EACH_GRADE = {"win": (0, 0.02, 0.04, 0.08), "standing": (0, 0.5, 1, 2)}
_LEAST_COSTLY_LOSS = {"win": 0.0005, "standing": 0.005}  # Less would be shown as 0.0% or 0.00.
_LEAST_CHANCE_NAMED = 0.005  # Less would be shown as 0%.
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
    """What a hint would have advised."""
    loss: float
    """What was given up against the best action: a chance of winning from 0 to 1, or under
    ``"standing"`` worms of lead."""
    objective: Literal["win", "standing"] = "win"
    """What the actions were judged by, as :func:`~pickomino.odds.hint_objective` gives it."""
    forfeited: tuple[int, ...] = ()
    """The seats that had forfeited by then."""
    throws_away_game: bool = False
    """Under ``"standing"``, whether it passed up a certain win, or chose a certain loss that the
    best action avoids. Under ``"win"`` it is always false, since the loss says that."""

    @property
    def grade(self) -> Grade:
        """How bad the move was: good, doubtful, a mistake or a blunder.

        It is doubtful from a loss of 0.02 in the chance of winning, a mistake from 0.04 and a
        blunder from 0.08. In worms, the steps are 0.5, 1 and 2, and to throw away the game is a
        blunder.
        """
        if self.throws_away_game:
            return "blunder"
        steps = zip(GRADES, _LEAST_LOSS_OF_EACH_GRADE[self.objective], strict=True)
        return [grade for grade, least in steps if self.loss >= least][-1]

    @property
    def position(self) -> str:
        """The position before the move, as one line of text.

        :func:`~pickomino.records.loads_state` and the commands' ``--position`` read it.
        """
        return records.dumps_state(self.state, format="text")

    def describe_loss(self) -> str:
        """Return what the move cost, as English to follow a name, such as "gave up 3.1%".

        >>> from pickomino import review
        >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
        >>> review.analyse(Game.from_state(behind).apply(Take(21))).decisions[0].describe_loss()
        'gave up ...%'
        """
        if self.throws_away_game:
            return "threw away the game"
        if self.objective == "win":
            return f"gave up {self.loss:.1%}"
        return f"gave up {self.loss:.2f} worms of lead"

    def reasons(self) -> tuple[str, str]:
        """Return, in English, what to expect from the played action and from the best one.

        >>> from pickomino import review
        >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
        >>> review.analyse(Game.from_state(behind).apply(Take(21))).decisions[0].reasons()
        ('take 21: wins 0.0%', 'roll: wins ...%, busts ...%; likely tiles: ...')
        """
        ranking = odds.advise(self.state, self.objective, forfeited=self.forfeited)
        advice = {each.action: each for each in ranking}
        return _prospects_of(advice[self.played], self), _prospects_of(advice[self.best], self)


@final
@attrs.frozen(kw_only=True)
class Performance:
    """One player's skill and luck in one game.

    The figures are chances of winning, or worms of lead if :attr:`Report.objective` is
    ``"standing"``.
    """

    error_rate: float
    """The mean loss of their decisions; 0 if they had none."""
    luck: float
    """What their own throws gained or lost them."""
    grades: Mapping[Grade, int]
    """How many of their decisions have each grade; read-only."""
    net_luck: float
    """What everyone's throws gained or lost them. Over the seats, it adds up to zero."""

    @property
    def decisions(self) -> int:
        """How many times in the game the player chose among several legal actions."""
        return sum(self.grades.values())


@final
@attrs.frozen(kw_only=True)
class Total:
    """One player's :class:`Performance` over many games that were judged by one objective."""

    name: str
    """The player's name."""
    games: int
    """How many of those games they were in."""
    decisions: int
    """How many decisions they had."""
    error_rate: float
    """The mean loss of all those decisions; 0 if they had none."""
    luck: float
    """The sum of their luck in each game."""
    net_luck: float
    """The sum of their net luck in each game."""
    grades: Mapping[Grade, int]
    """How many of their decisions have each grade; read-only."""
    objective: Literal["win", "standing"] = "win"
    """``"win"`` if the figures are chances of winning, and ``"standing"`` if they are worms."""


@final
@attrs.frozen(kw_only=True)
class CostlyMove:
    """A costly decision, with the game that it was made in."""

    game: int
    """The number of its game among the reports that were given, from 1."""
    record: Record
    """That game, with its names, tags and comments."""
    decision: Decision
    """The move, with its position and its loss."""


def count_grades(grades: Iterable[Grade]) -> Mapping[Grade, int]:
    """Return how often each of the four grades occurs, from the best grade to the worst."""
    counts = Counter(grades)
    return FrozenMap({grade: counts[grade] for grade in GRADES})


def is_costly(decision: Decision) -> bool:
    """Return whether a move threw away the game, or lost at least 0.05% or 0.005 worms."""
    return decision.throws_away_game or decision.loss >= _LEAST_COSTLY_LOSS[decision.objective]


def worst_first(decision: Decision) -> tuple[bool, float]:
    """Return a sort key that puts a game thrown away first, and then the larger loss."""
    return not decision.throws_away_game, -decision.loss


def _prospects_of(advice: odds.Advice, decision: Decision) -> str:
    """Return the advice's action with its value, bust risk and likely tiles, as a line of English.

    `decision` gives the position, and whether the value is a chance of winning or a lead in worms.
    """
    is_rethrow = advice.action == ROLL and decision.state.thrown
    action = "re-throw" if is_rethrow else str(advice.action)
    ends_the_turn = advice.action in advice.outcomes
    if decision.objective == "win":
        parts = [f"wins {advice.value:.1%}"]
    else:
        parts = [f"lead {advice.value:+z.2f}"]
        for verb, chance in (("wins", advice.ends_won), ("loses", advice.ends_lost)):
            if chance >= _LEAST_CHANCE_NAMED:
                how_often = "" if ends_the_turn else f" {chance:.0%}"
                parts.append(f"{verb} the game{how_often}")
    words = f"{action}: {', '.join(parts)}"
    if ends_the_turn:
        return words
    tiles = [ending for ending in advice.outcomes if not isinstance(ending, Bust)]
    tiles.sort(key=lambda ending: -advice.outcomes[ending])
    likely = ", ".join(f"{tile} ({advice.outcomes[tile]:.0%})" for tile in tiles[:_TILES_NAMED])
    return f"{words}, busts {advice.bust_chance:.0%}; likely tiles: {likely or 'none'}"

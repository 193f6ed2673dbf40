"""The questions that a house rule can answer, each with the rule book's own answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import table
from .values.dice import Face

if TYPE_CHECKING:
    from .values.actions import Ending
    from .values.house_rule import HouseRule, Status
    from .values.state import State


class UsualAnswers:
    """Answers each question by the rule book and its options, without any house rule.

    Every `Rules` holds either this or a `HouseAnswers`. A state puts its questions to that object,
    so it never has to test whether there are house rules. `HouseRule` explains each question.
    """

    __slots__ = ()

    def rules_overriding(self, method: str) -> tuple[HouseRule, ...]:
        """Return the house rules that override the method with this name, in their order."""
        return ()

    def dice(self, state: State) -> int:
        """Return how many dice the mover has in this turn."""
        return state.rules.dice

    def rethrows(self, state: State) -> int:
        """Return how many re-throws the mover gets in a turn, which without house rules is 0."""
        return 0

    def total(self, state: State) -> int:
        """Return the points of the kept dice."""
        return state.kept.total

    def has_worm(self, state: State) -> bool:
        return Face.WORM in state.kept._faces

    def claim(self, state: State) -> int:
        """Return the total that counts towards a tile, which is 0 if no worm is kept."""
        return table.claim(state.kept)

    def endings(self, state: State) -> tuple[Ending, ...]:
        """Return the takes, steals or bust that are open to the mover on stopping now."""
        claim = table.claim(state.kept)
        return table.endings(state.rules, state.grill, state.stacks, state.player, claim)

    def after(self, state: State, ending: Ending, usual: State) -> State:
        """Return `usual`, the state that the rule book gives after `ending`, unchanged."""
        return usual

    def scores(self, state: State) -> tuple[int, ...]:
        return table.scores(state.rules, state.stacks)

    def places(self, state: State) -> tuple[int, ...]:
        return table.places(state.rules, state.stacks, state.scores())

    def statuses(self, state: State) -> tuple[Status, ...]:
        """Return the texts that house rules show to players, which without any is none."""
        return ()

    def worth(self, state: State) -> tuple[float, ...]:
        """Return the value of each seat's position, which without house rules is its score."""
        return tuple(map(float, state.scores()))


USUAL_ANSWERS = UsualAnswers()

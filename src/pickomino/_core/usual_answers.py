"""The questions in which a house rule has a say, each with the rule book's answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import table
from .values.dice import Face

if TYPE_CHECKING:
    from .values.actions import Ending
    from .values.house_rule import HouseRule
    from .values.state import State


class UsualAnswers:
    """Gives the rule book's answer to each question. `HouseAnswers` asks house rules too."""

    __slots__ = ()

    def rules_on(self, method: str) -> tuple[HouseRule, ...]:
        """The house rules that override the method."""
        return ()

    def dice(self, state: State) -> int:
        return state.rules.dice

    def rethrows(self, state: State) -> int:
        return 0

    def total(self, state: State) -> int:
        return state.kept.total

    def has_worm(self, state: State) -> bool:
        return Face.WORM in state.kept._faces

    def claim(self, state: State) -> int:
        return table.claim(state.kept)

    def endings(self, state: State) -> tuple[Ending, ...]:
        claim = table.claim(state.kept)
        return table.endings(state.rules, state.grill, state.stacks, state.player, claim)

    def after(self, state: State, ending: Ending, usual: State) -> State:
        return usual

    def scores(self, state: State) -> tuple[int, ...]:
        return table.scores(state.rules, state.stacks)

    def places(self, state: State) -> tuple[int, ...]:
        return table.places(state.rules, state.stacks, state.scores())


USUAL_ANSWERS = UsualAnswers()

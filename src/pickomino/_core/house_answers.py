"""House rules: how each is asked in turn, and what it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from . import table
from .answer_checks import CHECKS
from .usual_answers import USUAL_ANSWERS, UsualAnswers
from .values.actions import BUST, Ending, Steal, Take
from .values.dice import NO_DICE
from .values.errors import HouseRuleError, PickominoError
from .values.house_rule import METHODS, HouseRule, overrides

if TYPE_CHECKING:
    from .values.state import State

_Answer = TypeVar("_Answer")

_BELOW_EVERY_TILE = -1


class HouseAnswers(UsualAnswers):
    """Passes the rule book's answer through each house rule that has a say in it."""

    __slots__ = ("_rules_on",)

    def __init__(self, house_rules: tuple[HouseRule, ...]) -> None:
        self._rules_on = {
            method: tuple(rule for rule in house_rules if overrides(rule, method))
            for method in METHODS
        }

    def rules_on(self, method: str) -> tuple[HouseRule, ...]:
        return self._rules_on[method]

    def dice(self, state: State) -> int:
        usual = super().dice(state)
        return self._decide("dice", state, usual) if state.grill else usual

    def rethrows(self, state: State) -> int:
        usual = super().rethrows(state)
        return self._decide("rethrows", state, usual) if state.grill else usual

    def total(self, state: State) -> int:
        return self._decide("total", state, super().total(state))

    def has_worm(self, state: State) -> bool:
        return self._decide("has_worm", state, super().has_worm(state))

    def claim(self, state: State) -> int:
        if not self.has_worm(state):
            return 0
        # A rule may count a worm as no points. A claim of 0 would then say that there is no worm.
        return self.total(state) or _BELOW_EVERY_TILE

    def endings(self, state: State) -> tuple[Ending, ...]:
        return self._decide("endings", state, allowed_endings(state, self.claim(state)))

    def after(self, state: State, ending: Ending, usual: State) -> State:
        return self._decide("after", state, usual, ending)

    def scores(self, state: State) -> tuple[int, ...]:
        return self._decide("scores", state, super().scores(state))

    def places(self, state: State) -> tuple[int, ...]:
        return self._decide("places", state, super().places(state))

    def _decide(self, method: str, state: State, usual: _Answer, *ending: Ending) -> _Answer:
        for rule in self._rules_on[method]:
            usual = _ask(rule, method, state, *ending, usual)
        return usual


def answers_for(house_rules: tuple[HouseRule, ...]) -> UsualAnswers:
    return HouseAnswers(house_rules) if house_rules else USUAL_ANSWERS


def allowed_endings(state: State, claim: int) -> tuple[Ending, ...]:
    """The usual endings on that claim, where a tile that a rule forbids is out of reach."""
    if not claim:
        return (BUST,)
    reached = table.within_reach(state.grill, claim)
    allowed = tuple([tile for tile in reached if rule_against(state, table.take(tile)) is None])
    can_steal = (
        table.victim(state.rules, state.stacks, state.player, claim) is not None
        and rule_against(state, Steal(claim)) is None
    )
    return table.steal_take_or_bust(state.rules, allowed, claim, can_steal)


def rule_against(state: State, ending: Take | Steal) -> HouseRule | None:
    """The first rule whose `allows` forbids the ending, if any does."""
    for rule in state.rules._answers.rules_on("allows"):
        if not _ask(rule, "allows", state, ending):
            return rule
    return None


class Change(NamedTuple, Generic[_Answer]):
    rule: HouseRule
    usual: _Answer
    answer: _Answer


def changes(
    method: str, state: State, usual: _Answer, *ending: Ending
) -> Iterator[Change[_Answer]]:
    """For explaining an answer: each rule that gives another than the one that it was given."""
    for rule in state.rules._answers.rules_on(method):
        answer = _ask(rule, method, state, *ending, usual)
        if answer != usual:
            yield Change(rule, usual, answer)
        usual = answer


def last_to_decide_on(state: State, ending: Ending) -> HouseRule | None:
    """The last rule whose `endings` adds or removes the ending, if any does."""
    deciding = None
    for change in changes(
        "endings", state, allowed_endings(state, state.rules._answers.claim(state))
    ):
        if (ending in change.usual) != (ending in change.answer):
            deciding = change.rule
    return deciding


def _ask(rule: HouseRule, method: str, state: State, *arguments: object) -> Any:
    """The one place where a house rule's code runs."""
    seen = _as_seen_by(method, state)
    try:
        return CHECKS[method](getattr(rule, method)(seen, *arguments), seen)
    except HouseRuleError as error:  # The method asked the state, which asked another rule.
        # The stack can run out in a sound rule. The endless one is the one that was asked twice.
        if isinstance(error.__cause__, RecursionError) and (rule.name, method) in error._asked:
            error.args = (_failure(rule, method, error.__cause__),)
        error._asked |= {(rule.name, method)}
        raise
    except Exception as error:
        raise HouseRuleError(_failure(rule, method, error)) from error


def _as_seen_by(method: str, state: State) -> State:
    """No method sees a throw. The copy remembers who is asked, so a circle is a clear error."""
    if method == "after":
        return state._with_dice(state.kept) if state.thrown._size else state
    waiting = getattr(state, "_waiting_for", ())
    if method in waiting:
        raise PickominoError(f"it asks the state for {method}, which waits for this answer")
    if method in ("dice", "rethrows"):
        return state._without_choices(NO_DICE, 0, (*waiting, method))
    return state._without_choices(state.kept, state.rethrown, (*waiting, method))


def _failure(rule: HouseRule, method: str, error: Exception) -> str:
    return f"the house rule {rule.name!r} failed in {method}: {_in_words(error)}"


def _in_words(error: Exception) -> str:
    """Python's own message, but for two slips where that would not show the cause."""
    if isinstance(error, AttributeError) and error.name == "_choices":
        return "only `after` can ask the state for its legal actions, or apply one"
    if isinstance(error, RecursionError):
        return "it calls itself without end, perhaps through a state that it makes or plays on"
    return f"{type(error).__name__}: {error}"

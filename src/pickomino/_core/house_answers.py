"""Asking house rules: the order in which they answer, and the state that each is shown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from . import table
from .answer_checks import CHECKS
from .usual_answers import USUAL_ANSWERS, UsualAnswers
from .values.actions import BUST, Ending, Steal, Take
from .values.dice import NO_DICE, Dice
from .values.errors import HouseRuleError, PickominoError
from .values.house_rule import METHODS, HouseRule, Status, overrides

if TYPE_CHECKING:
    from .values.rules import Rules
    from .values.state import State

_Answer = TypeVar("_Answer")

_BELOW_EVERY_TILE = -1


class HouseAnswers(UsualAnswers):
    """Answers each question by passing the rule book's answer through the house rules in order."""

    __slots__ = ("_rules_by_method",)

    def __init__(self, house_rules: tuple[HouseRule, ...]) -> None:
        self._rules_by_method = {
            method: tuple(rule for rule in house_rules if overrides(rule, method))
            for method in METHODS
        }

    def rules_overriding(self, method: str) -> tuple[HouseRule, ...]:
        return self._rules_by_method[method]

    def dice(self, state: State) -> int:
        """Return how many dice the mover has in this turn, under the house rules."""
        usual = super().dice(state)
        return self._ask_each_rule("dice", state, usual) if state.grill else usual

    def rethrows(self, state: State) -> int:
        """Return how many re-throws the house rules give the mover in this turn."""
        usual = super().rethrows(state)
        return self._ask_each_rule("rethrows", state, usual) if state.grill else usual

    def total(self, state: State) -> int:
        """Return the points of the kept dice, under the house rules."""
        return self._ask_each_rule("total", state, super().total(state))

    def has_worm(self, state: State) -> bool:
        return self._ask_each_rule("has_worm", state, super().has_worm(state))

    def claim(self, state: State) -> int:
        """Return the kept dice's total under the house rules, or 0 if no worm counts."""
        if not self.has_worm(state):
            return 0
        # A rule may count a worm as no points. A claim of 0 would then say that there is no worm.
        return self.total(state) or _BELOW_EVERY_TILE

    def endings(self, state: State) -> tuple[Ending, ...]:
        """Return the takes, steals or bust that the house rules leave to a mover who stops now."""
        return self._ask_each_rule("endings", state, allowed_endings(state, self.claim(state)))

    def after(self, state: State, ending: Ending, usual: State) -> State:
        """Return `usual`, the rule book's state after `ending`, as the house rules change it."""
        return self._ask_each_rule("after", state, usual, ending)

    def scores(self, state: State) -> tuple[int, ...]:
        return self._ask_each_rule("scores", state, super().scores(state))

    def places(self, state: State) -> tuple[int, ...]:
        return self._ask_each_rule("places", state, super().places(state))

    def statuses(self, state: State) -> tuple[Status, ...]:
        """Return the texts that the house rules show to the players in this state."""
        return tuple(
            Status(rule.name, seat, text)
            for rule in self._rules_by_method["status"]
            for seat, text in _ask(rule, "status", state).items()
        )

    def worth(self, state: State) -> tuple[float, ...]:
        """Return the value in worms of each seat: its score, as house rules adjust it."""
        return self._ask_each_rule("worth", state, super().worth(state))

    def _ask_each_rule(self, method: str, state: State, usual: _Answer, *ending: Ending) -> _Answer:
        """Pass a value through the method named `method` of each house rule, and return the result.

        `usual` is the rule book's value, which the first rule is given. `ending` is the take, steal
        or bust, for a method that takes one.
        """
        for rule in self._rules_by_method[method]:
            usual = _ask(rule, method, state, *ending, usual)
        return usual


def answers_for(house_rules: tuple[HouseRule, ...]) -> UsualAnswers:
    """Return the object that works out a state's dice, total, endings, scores and so on.

    It consults these house rules in order, or only the rule book if there are none.
    """
    return HouseAnswers(house_rules) if house_rules else USUAL_ANSWERS


def allowed_endings(state: State, claim: int) -> tuple[Ending, ...]:
    """Return the rule book's takes, steals or bust for the mover, skipping forbidden tiles.

    `claim` is the total of the kept dice, or 0 without a worm. A tile that some house rule's
    `allows` forbids counts as out of reach. No house rule's `endings` method is applied.
    """
    if not claim:
        return (BUST,)
    reached = table.within_reach(state.grill, claim)
    allowed = tuple([tile for tile in reached if rule_forbidding(state, table.take(tile)) is None])
    can_steal = (
        table.victim(state.rules, state.stacks, state.player, claim) is not None
        and rule_forbidding(state, Steal(claim)) is None
    )
    return table.steal_take_or_bust(state.rules, allowed, claim, can_steal)


def rule_forbidding(state: State, ending: Take | Steal) -> HouseRule | None:
    """Return the first house rule whose `allows` forbids the ending, or None."""
    for rule in state.rules._answers.rules_overriding("allows"):
        if not _ask(rule, "allows", state, ending):
            return rule
    return None


class Change(NamedTuple, Generic[_Answer]):
    """A house rule, the answer that it was given, and the different answer that it gave."""

    rule: HouseRule
    usual: _Answer
    answer: _Answer


def changes(
    method: str, state: State, usual: _Answer, *ending: Ending
) -> Iterator[Change[_Answer]]:
    """Call each house rule's method named `method`, and yield a `Change` if it alters a value.

    The first rule is given `usual`, the rule book's value, and each later rule the value from the
    one before. `ending` is the take, steal or bust, for a method that takes one.
    """
    for rule in state.rules._answers.rules_overriding(method):
        answer = _ask(rule, method, state, *ending, usual)
        if answer != usual:
            yield Change(rule, usual, answer)
        usual = answer


def rule_adding_or_removing(state: State, ending: Ending) -> HouseRule | None:
    """Return the last house rule whose `endings` adds or removes the ending, or None."""
    deciding = None
    usual = allowed_endings(state, state.rules._answers.claim(state))
    for change in changes("endings", state, usual):
        if (ending in change.usual) != (ending in change.answer):
            deciding = change.rule
    return deciding


def changes_to_the_total(state: State) -> list[Change[int]]:
    """Return each change that a house rule makes to the total. With no kept dice there is none."""
    return list(changes("total", state, USUAL_ANSWERS.total(state))) if state.kept else []


def rules_that_count_dice(rules: Rules) -> tuple[HouseRule, ...]:
    """Return the house rules that override `total` or `has_worm`."""
    return tuple(
        rule
        for rule in rules.house_rules
        if overrides(rule, "total") or overrides(rule, "has_worm")
    )


def rules_reading_dice_after(state: State, ending: Ending) -> tuple[HouseRule, ...]:
    """Return the house rules that may make the state after this ending depend on the kept dice."""
    answers, usual = state.rules._answers, state._after_usual_ending(ending)
    reading = list(answers.rules_overriding("has_worm")) if state.rules.penalty_needs_worm else []
    # These dice have none of their fields, so a rule that reads them in any way fails.
    blindfolded = state._without_choices(Dice.__new__(Dice), state.rethrown, ())
    for rule in answers.rules_overriding("after"):
        try:
            _ask(rule, "after", blindfolded, ending, usual)
        except HouseRuleError:
            reading.append(rule)
        usual = _ask(rule, "after", state, ending, usual)
    return tuple(dict.fromkeys(reading))


def _ask(rule: HouseRule, method: str, state: State, *arguments: object) -> Any:
    """Call one method of a house rule, and return its checked answer.

    This is the only place where a rule's methods run. Any failure becomes a `HouseRuleError`.
    """
    seen = _state_shown_to(method, state)
    try:
        return CHECKS[method](getattr(rule, method)(seen, *arguments), seen)
    except HouseRuleError as error:  # The method asked the state, which asked another rule.
        # An endless recursion can overflow the stack inside a sound rule. So blame the rule that
        # the error passes through twice.
        if isinstance(error.__cause__, RecursionError) and (rule.name, method) in error._asked:
            error.args = (_failure_message(rule, method, error.__cause__),)
        error._asked |= {(rule.name, method)}
        raise
    except Exception as error:
        raise HouseRuleError(_failure_message(rule, method, error)) from error


def _state_shown_to(method: str, state: State) -> State:
    """Return the state to pass to the house rule method named `method`, without any thrown dice.

    Only `after` gets legal actions, and `dice` and `rethrows` get no kept dice. Raise an error if a
    call of that same method is already waiting for this one.
    """
    if method == "after":
        return state._with_dice(state.kept) if state.thrown._size else state
    # The copy lists the methods that are being asked, so that a circle of questions is noticed.
    waiting = getattr(state, "_waiting_for", ())
    if method in waiting:
        raise PickominoError(f"it asks the state for {method}, which waits for this answer")
    if method in ("dice", "rethrows"):
        return state._without_choices(NO_DICE, 0, (*waiting, method))
    return state._without_choices(state.kept, state.rethrown, (*waiting, method))


def _failure_message(rule: HouseRule, method: str, error: Exception) -> str:
    return f"the house rule {rule.name!r} failed in {method}: {_describe_failure(error)}"


def _describe_failure(error: Exception) -> str:
    """Return the exception's type and message, or a clearer sentence for two common mistakes."""
    if isinstance(error, AttributeError) and error.name == "_choices":
        return "only `after` can ask the state for its legal actions, or apply one"
    if isinstance(error, RecursionError):
        return "it calls itself without end, perhaps through a state that it makes or plays on"
    return f"{type(error).__name__}: {error}"

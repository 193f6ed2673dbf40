"""House rules: how each is asked in turn, and what its answer must be."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from . import table
from .support.arguments import instance, integer, is_boolean, sequence, wrong_type
from .values.actions import Ending, Steal, Take
from .values.dice import Face
from .values.errors import HouseRuleError, PickominoError
from .values.house_rule import HouseRule
from .values.rules import Rules

if TYPE_CHECKING:
    from .values.state import State

_Answer = TypeVar("_Answer")

_BELOW_EVERY_TILE = -1


def total(state: State) -> int:
    return _ask_in_turn("total", _to_total, state, state.kept.total)


def has_worm(state: State) -> bool:
    return _ask_in_turn("has_worm", _to_truth, state, Face.WORM in state.kept._faces)


def claim(state: State) -> int:
    """C1: the total that counts towards a tile, which is 0 without a worm."""
    if not has_worm(state):
        return 0
    points = total(state)
    # A rule may count a worm as no points. A claim of 0 would then say that there is no worm.
    return _BELOW_EVERY_TILE if points == 0 else points


def rule_against(state: State, ending: Take | Steal) -> HouseRule | None:
    """The first rule that forbids the ending, if any does."""
    for rule in state.rules.house_rules:
        if not _ask(rule, "allows", _to_truth, _shown_to("allows", state), ending):
            return rule
    return None


def endings(state: State, claimed: int) -> tuple[Ending, ...]:
    """As `table.endings`, at a table without the tiles that a house rule forbids."""
    rules, stacks, player = state.rules, state.stacks, state.player
    grill = tuple(
        tile
        for tile in table.within_reach(state.grill, claimed)
        if rule_against(state, table.TAKES[tile]) is None
    )
    can_steal = table.victim(rules, stacks, player, claimed) is not None
    if can_steal and rule_against(state, Steal(claimed)) is not None:
        stacks = ()  # No stack is in sight, so there is nothing to steal.
    return table.endings(rules, grill, stacks, player, claimed)


def states_after(state: State, ending: Ending, usual: State) -> Iterator[State]:
    """What each rule in turn makes of the turn's end. The last of them stands."""
    before = state._with_dice(state.kept) if state.thrown else state
    for rule in state.rules.house_rules:
        usual = _ask(rule, "after", _to_next_turn, before, ending, usual)
        yield usual


def after(state: State, ending: Ending, usual: State) -> State:
    *_, last = states_after(state, ending, usual)
    return last


def scores(state: State) -> tuple[int, ...]:
    return _ask_in_turn("scores", _to_scores, state, table.scores(state.rules, state.stacks))


def refuse(rules: Rules, what: str, why: str) -> None:
    """Raise if there are house rules. A part that cannot follow one must not ignore it."""
    if rules.house_rules:
        name = rules.house_rules[0].name
        raise PickominoError(f"{what} cannot follow the house rule {name!r}: {why}")


def _ask_in_turn(
    method: str, checked: Callable[[Any, State], _Answer], state: State, usual: _Answer
) -> _Answer:
    for rule in state.rules.house_rules:
        usual = _ask(rule, method, checked, _shown_to(method, state), usual)
    return usual


def _shown_to(method: str, state: State) -> State:
    """A copy of the state that remembers who is being asked, so that a circle is a clear error."""
    waiting = getattr(state, "_waiting_for", ())
    if method in waiting:
        raise PickominoError(f"it asks the state for {method}, which waits for this answer")
    return state._copy_waiting_for((*waiting, method))


def _ask(
    rule: HouseRule,
    method: str,
    checked: Callable[[Any, State], _Answer],
    state: State,
    *arguments: object,
) -> _Answer:
    try:
        return checked(getattr(rule, method)(state, *arguments), state)
    except HouseRuleError as error:  # The method asked the state, which asked another rule.
        # The stack can run out in a sound rule. The endless one is the one that was asked twice.
        if isinstance(error.__cause__, RecursionError) and (rule.name, method) in error._asked:
            error.args = (_failure(rule, method, error.__cause__),)
        error._asked |= {(rule.name, method)}
        raise
    except Exception as error:
        raise HouseRuleError(_failure(rule, method, error)) from error


def _failure(rule: HouseRule, method: str, error: Exception) -> str:
    return f"the house rule {rule.name!r} failed in {method}: {_in_words(error)}"


def _in_words(error: Exception) -> str:
    """Python's own message, but for two slips where that would not show the cause."""
    if isinstance(error, AttributeError) and error.name == "_choices":  # `_shown_to` sets none.
        return "only `after` can ask the state for its legal actions, or apply one"
    if isinstance(error, RecursionError):
        return "it calls itself without end, perhaps through a state that it makes or plays on"
    return f"{type(error).__name__}: {error}"


def _to_total(answer: object, state: State) -> int:
    return integer(answer, "its answer")


def _to_truth(answer: object, state: State) -> bool:
    if not is_boolean(answer):
        raise wrong_type("its answer", "a bool", answer)
    return bool(answer)


def _to_scores(answer: tuple[int, ...], state: State) -> tuple[int, ...]:
    by_seat = tuple([integer(score, "a score") for score in sequence(answer, "its answer")])
    if len(by_seat) != len(state.stacks):
        raise PickominoError(f"{len(state.stacks)} seats need as many scores, not {len(by_seat)}")
    return by_seat


def _to_next_turn(answer: State, state: State) -> State:
    instance(answer, type(state), "its answer")
    if (answer.rules, len(answer.stacks)) != (state.rules, len(state.stacks)):
        raise PickominoError("the rules and the number of players cannot change")
    if answer.kept or answer.thrown or answer.rolling:
        raise PickominoError("its answer must start a turn or be over, with no dice in play")
    return answer

"""What each method of a house rule may answer. Each check gives the answer in its plain form."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import table
from .support.arguments import (
    collection,
    instance,
    integer,
    integer_in,
    is_boolean,
    sequence,
    wrong_type,
)
from .values.actions import Ending, Steal, Take
from .values.dice import MAX_DICE
from .values.errors import PickominoError

if TYPE_CHECKING:
    from .values.state import State

MAX_RETHROWS = 3


def _to_truth(answer: object, state: State) -> bool:
    if not is_boolean(answer):
        raise wrong_type("its answer", "a bool", answer)
    return bool(answer)


def _to_endings(answer: Iterable[Ending], state: State) -> tuple[Ending, ...]:
    endings = collection(answer, "its answer")
    if not endings:
        raise PickominoError("it must leave an ending, if only Bust()")
    for ending in endings:
        if not isinstance(ending, Ending):
            raise wrong_type("an ending", "a Take, Steal or Bust", ending)
        if isinstance(ending, Take) and ending.tile not in state.grill:
            raise PickominoError(f"{ending.tile} is not face up, so it cannot be taken")
        if isinstance(ending, Steal):
            holder = table.holder(state.stacks, ending.tile)
            if holder is None or holder == state.player:
                raise PickominoError(f"no rival holds {ending.tile}, so it cannot be stolen")
    return table.in_order(set(endings))


def _to_next_turn(answer: State, state: State) -> State:
    instance(answer, type(state), "its answer")
    if (answer.rules, len(answer.stacks)) != (state.rules, len(state.stacks)):
        raise PickominoError("the rules and the number of players cannot change")
    if answer.kept or answer.thrown or answer.rolling:
        raise PickominoError("its answer must start a turn or be over, with no dice in play")
    return answer


def _to_scores(answer: Iterable[int], state: State) -> tuple[int, ...]:
    return tuple([integer(score, "a score") for score in _by_seat(answer, state, "scores")])


def _to_places(answer: Iterable[int], state: State) -> tuple[int, ...]:
    given = _by_seat(answer, state, "places")
    places = tuple([integer_in(place, 1, len(given), "a place") for place in given])
    if 1 not in places:
        raise PickominoError("some seat must have place 1")
    return places


def _by_seat(answer: Iterable[int], state: State, what: str) -> tuple[int, ...]:
    given = sequence(answer, "its answer")
    if len(given) != len(state.stacks):
        raise PickominoError(f"{len(state.stacks)} seats need as many {what}, not {len(given)}")
    return given


CHECKS: dict[str, Callable[[Any, State], Any]] = {
    "dice": lambda answer, state: integer_in(answer, 1, MAX_DICE, "its answer"),
    "rethrows": lambda answer, state: integer_in(answer, 0, MAX_RETHROWS, "its answer"),
    "total": lambda answer, state: integer(answer, "its answer"),
    "has_worm": _to_truth,
    "allows": _to_truth,
    "endings": _to_endings,
    "after": _to_next_turn,
    "scores": _to_scores,
    "places": _to_places,
}

"""Checks on what the methods of a house rule return.

Each check raises an error or returns the answer as plain, immutable Python values.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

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
from .support.names import CONTROL_CHARACTER
from .values.actions import Ending, Steal, Take
from .values.dice import MAX_DICE
from .values.errors import PickominoError

if TYPE_CHECKING:
    from .values.state import State

_T = TypeVar("_T")

MAX_RETHROWS = 3
MAX_STATUS_LENGTH = 200


def _to_boolean(answer: object, state: State) -> bool:
    if not is_boolean(answer):
        raise wrong_type("its answer", "a bool", answer)
    return bool(answer)


def _to_endings(answer: Iterable[Ending], state: State) -> tuple[Ending, ...]:
    """Check that each ending could be played, and return them in the order of legal actions."""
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
    """Check that an answer of `after` is a state of the same game with no dice in play."""
    instance(answer, type(state), "its answer")
    if (answer.rules, len(answer.stacks)) != (state.rules, len(state.stacks)):
        raise PickominoError("the rules and the number of players cannot change")
    if answer.kept or answer.thrown or answer.rolling:
        raise PickominoError("its answer must start a turn or be over, with no dice in play")
    return answer


def _to_scores(answer: Iterable[int], state: State) -> tuple[int, ...]:
    """Check that an answer of `scores` has an integer for each seat, and return it as a tuple."""
    return tuple([integer(score, "a score") for score in _one_per_seat(answer, state, "scores")])


def _to_places(answer: Iterable[int], state: State) -> tuple[int, ...]:
    """Check that an answer of `places` gives each seat a place, and that some seat is first."""
    given = _one_per_seat(answer, state, "places")
    places = tuple([integer_in(place, 1, len(given), "a place") for place in given])
    if 1 not in places:
        raise PickominoError("some seat must have place 1")
    return places


def _to_statuses(answer: Mapping[int | None, str], state: State) -> dict[int | None, str]:
    """Check an answer of `status`, and return its texts that are not blank.

    The text for the whole table comes first, and then those for the seats in order.
    """
    last_seat = len(state.stacks) - 1
    texts: dict[int | None, str] = {}
    for key, text in instance(answer, Mapping, "its answer").items():
        seat = None if key is None else integer_in(key, 0, last_seat, "a status's seat")
        texts[seat] = _to_status_text(text)
    return {seat: texts[seat] for seat in (None, *range(last_seat + 1)) if texts.get(seat)}


def _to_status_text(text: str) -> str:
    """Check the text of one status, and return it on one line."""
    line = " ".join(instance(text, str, "a status").split())
    if len(line) > MAX_STATUS_LENGTH:
        raise PickominoError(f"a status has {MAX_STATUS_LENGTH} characters at most")
    if CONTROL_CHARACTER.search(line):
        raise PickominoError("a status cannot hold a control character")
    return line


def _to_worth(answer: Iterable[float], state: State) -> tuple[float, ...]:
    """Check that an answer of `worth` has a finite number for each seat, and return floats."""
    numbers = _one_per_seat(answer, state, "numbers")
    for number in numbers:
        if isinstance(number, bool) or not isinstance(number, float | int | Real):
            raise wrong_type("a seat's worth", "a number", number)
        if not math.isfinite(number):
            raise PickominoError(f"a seat's worth must be finite, not {number}")
    return tuple(map(float, numbers))


def _one_per_seat(answer: Iterable[_T], state: State, what: str) -> tuple[_T, ...]:
    """Return the answer as a tuple, or raise an error unless it has one item for each seat."""
    given = sequence(answer, "its answer")
    if len(given) != len(state.stacks):
        raise PickominoError(f"{len(state.stacks)} seats need as many {what}, not {len(given)}")
    return given


CHECKS: dict[str, Callable[[Any, State], Any]] = {
    "dice": lambda answer, state: integer_in(answer, 1, MAX_DICE, "its answer"),
    "rethrows": lambda answer, state: integer_in(answer, 0, MAX_RETHROWS, "its answer"),
    "total": lambda answer, state: integer(answer, "its answer"),
    "has_worm": _to_boolean,
    "allows": _to_boolean,
    "endings": _to_endings,
    "after": _to_next_turn,
    "scores": _to_scores,
    "places": _to_places,
    "status": _to_statuses,
    "worth": _to_worth,
}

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
    """Return a house rule's answer as a `bool`, or raise a `TypeError`. `state` is unused."""
    if not is_boolean(answer):
        raise wrong_type("its answer", "a bool", answer)
    return bool(answer)


def _to_endings(answer: Iterable[Ending], state: State) -> tuple[Ending, ...]:
    """Return the takes, steals and bust that a house rule offers, sorted and without repeats.

    Raise an error if there are none, if a tile to take is not on the grill of `state`, or if no
    rival holds a tile to steal.
    """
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
    """Return `answer`, the state that a house rule wants after a turn, once it is checked.

    Raise an error if it has dice in play, or other rules or another number of seats than `state`.
    """
    instance(answer, type(state), "its answer")
    if (answer.rules, len(answer.stacks)) != (state.rules, len(state.stacks)):
        raise PickominoError("the rules and the number of players cannot change")
    if answer.kept or answer.thrown or answer.rolling:
        raise PickominoError("its answer must start a turn or be over, with no dice in play")
    return answer


def _to_scores(answer: Iterable[int], state: State) -> tuple[int, ...]:
    """Return a house rule's scores as a tuple. Raise an error unless each seat has an integer."""
    return tuple([integer(score, "a score") for score in _one_per_seat(answer, state, "scores")])


def _to_places(answer: Iterable[int], state: State) -> tuple[int, ...]:
    """Return the ranking that a house rule gives as a tuple, with a place for each seat.

    Raise an error unless each place is from 1 to the number of seats, and some seat is first.
    """
    given = _one_per_seat(answer, state, "places")
    places = tuple([integer_in(place, 1, len(given), "a place") for place in given])
    if 1 not in places:
        raise PickominoError("some seat must have place 1")
    return places


def _to_statuses(answer: Mapping[int | None, str], state: State) -> dict[int | None, str]:
    """Check the texts that a house rule shows to players, and return those that are not blank.

    Each key is a seat of `state`, or None for the whole table. The table's text comes first, and
    then those for the seats in order.
    """
    last_seat = len(state.stacks) - 1
    texts: dict[int | None, str] = {}
    for key, text in instance(answer, Mapping, "its answer").items():
        seat = None if key is None else integer_in(key, 0, last_seat, "a status's seat")
        texts[seat] = _to_status_text(text)
    return {seat: texts[seat] for seat in (None, *range(last_seat + 1)) if texts.get(seat)}


def _to_status_text(text: str) -> str:
    """Return a text that a house rule shows to players, with its whitespace as single spaces.

    Raise an error if it is too long or holds a control character.
    """
    line = " ".join(instance(text, str, "a status").split())
    if len(line) > MAX_STATUS_LENGTH:
        raise PickominoError(f"a status has {MAX_STATUS_LENGTH} characters at most")
    if CONTROL_CHARACTER.search(line):
        raise PickominoError("a status cannot hold a control character")
    return line


def _to_worth(answer: Iterable[float], state: State) -> tuple[float, ...]:
    """Return a house rule's valuation of each seat's position, in worms, as floats.

    Raise an error unless there is one finite number for each seat of `state`.
    """
    numbers = _one_per_seat(answer, state, "numbers")
    for number in numbers:
        if isinstance(number, bool) or not isinstance(number, float | int | Real):
            raise wrong_type("a seat's worth", "a number", number)
        if not math.isfinite(number):
            raise PickominoError(f"a seat's worth must be finite, not {number}")
    return tuple(map(float, numbers))


def _one_per_seat(answer: Iterable[_T], state: State, what: str) -> tuple[_T, ...]:
    """Return a house rule's answer as a tuple, or raise an error unless it has an item per seat.

    `what` is the message's word for the items, such as "scores".
    """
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

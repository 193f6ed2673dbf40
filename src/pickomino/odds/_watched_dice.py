"""Dice that note which facts about them are read.

They are of the class `Dice` itself, and not of a subclass, so that a house rule cannot tell them
from any other dice. Their private fields hold stand-ins, which make a note whenever they are used.
`Dice` converts each field before it returns one, so no stand-in reaches the rule.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Set
from typing import Any, TypeAlias

from .._core.support.internal import tally_of
from .._core.values.dice import Dice, Face, to_face

Fact: TypeAlias = str | tuple[str, Face]
"""One of "total", "size", ("count", face), ("has", face) and `EVERYTHING`."""
FactsRead: TypeAlias = dict[Fact, None]
"""A set of facts, in the order in which they were first read."""

EVERYTHING = "everything"


def watched_dice(plain: Dice, read: FactsRead) -> Dice:
    """Return dice that equal `plain`, and that record in `read` which facts are read from them.

    Examples of facts are their total, their number, and how many show one face.
    """
    dice, set_field = object.__new__(Dice), object.__setattr__
    set_field(dice, "_total", _WatchedValue(plain.total, "total", read))
    set_field(dice, "_size", _WatchedSize(len(plain), "size", read))
    set_field(dice, "_tally", _WatchedValue(tally_of(plain), EVERYTHING, read))
    set_field(dice, "_text", _WatchedText(str(plain), EVERYTHING, read))
    set_field(dice, "_faces", _WatchedFaces(plain, read))
    return dice


def _noting(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Return a method that records a `_WatchedValue` as read, and applies `operation` to it."""
    return lambda watched, *others: operation(watched.read(), *others)


class _WatchedValue:
    """A stand-in for a number or a text. It notes its fact whenever it is used."""

    __slots__ = ("_fact", "_read", "_value")

    def __init__(self, value: Any, fact: Fact, read: FactsRead) -> None:
        self._value, self._fact, self._read = value, fact, read

    def read(self) -> Any:
        """Return the wrapped fact about the dice, such as their total, and record it as read."""
        self._read[self._fact] = None
        return self._value

    # These are the operations that the core applies to the fields of `Dice`.
    __index__ = read
    __bool__ = _noting(bool)
    __str__ = _noting(str)
    __repr__ = _noting(repr)
    __hash__ = _noting(hash)
    __iter__ = _noting(iter)
    __eq__ = _noting(operator.eq)
    __lt__ = _noting(operator.lt)
    __le__ = _noting(operator.le)
    __gt__ = _noting(operator.gt)
    __ge__ = _noting(operator.ge)
    __add__ = __radd__ = _noting(operator.add)
    __and__ = _noting(operator.and_)
    __rsub__ = _noting(lambda value, other: other - value)
    __reduce__ = _noting(lambda value: (type(value), (value,)))


class _WatchedSize(_WatchedValue):
    """A stand-in for the number of dice."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return True  # Every watched handful has dice, so this tells nothing and needs no note.


class _WatchedText(_WatchedValue):
    """A stand-in for the dice as text. Counting one face in it reads only that count."""

    __slots__ = ()

    def count(self, symbol: str) -> int:
        self._read["count", to_face(symbol)] = None
        return str.count(self._value, symbol)


class _WatchedFaces(Set[Face]):
    """A stand-in for the set of faces that the dice show. It notes each face that is looked for."""

    __slots__ = ("_plain", "_read")

    def __init__(self, plain: Dice, read: FactsRead) -> None:
        self._plain, self._read = plain, read

    def __contains__(self, face: Any) -> bool:
        self._read["has", face] = None
        return face in self._plain

    def __iter__(self) -> Iterator[Face]:
        return (face for face in Face if face in self)

    def __len__(self) -> int:
        return sum(face in self for face in Face)

    def __hash__(self) -> int:
        return hash(frozenset(self))

    _from_iterable = frozenset

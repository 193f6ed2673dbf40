"""Asking the rules about every handful of kept dice, with one question for all that are alike.

Most rules read little of the dice: their total, perhaps, and whether there is a worm. So a rule
is handed dice that note what it reads. A pure rule must answer the same for every handful that
agrees in those *facts*, so it is asked about one of them alone. One that reads the dice in any
other way has read them all, and is asked about each handful.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from typing import Any, TypeAlias, TypeVar

import numpy as np

from .._core.support.internal import dice_from_tally
from .._core.values.dice import Dice, Face, to_face
from ._graph import Graph, Indices

_Answer = TypeVar("_Answer")
_Fact: TypeAlias = str | tuple[str, Face]

_EVERYTHING, _CAN_ROLL = "everything", "can roll"


def in_groups(
    graph: Graph, ask: Callable[[Dice, Dice], _Answer], *, by_rolling: bool = False
) -> tuple[Indices, list[_Answer]]:
    """By node its group, and by group its answer. The node with no dice is left in group 0.

    `ask` gets one of the group's smallest handfuls twice: watched, to show to the rules, and plain.

    :param by_rolling: keep the handfuls from which the player can roll apart from the others.
    """
    group_of, answers = np.zeros(len(graph.tallies), np.intp), list[_Answer]()
    everything = _every_handful(graph)
    groups = _split(everything, _CAN_ROLL) if by_rolling else [everything]
    for nodes, answer in _answers(groups, ask):
        group_of[nodes] = len(answers)
        answers.append(answer)
    return group_of, answers


class _Alike:
    """Handfuls that agree in some facts. Those with the fewest dice come first."""

    def __init__(
        self, facts: Mapping[_Fact, list[int]], nodes: list[int], agreed: frozenset[_Fact]
    ) -> None:
        self.facts, self.nodes, self.agreed = facts, nodes, agreed

    def handful(self, node: int) -> Dice:
        return dice_from_tally(self.facts[_EVERYTHING][node])


def _answers(
    groups: Sequence[_Alike], ask: Callable[[Dice, Dice], _Answer]
) -> Iterator[tuple[list[int] | int, _Answer]]:
    waiting = list(groups)
    while waiting:
        group = waiting.pop()
        first, read = group.handful(group.nodes[0]), dict[_Fact, None]()
        try:
            answer = ask(_WatchedDice(first, read) if len(group.nodes) > 1 else first, first)
        except Exception:  # Plain dice will show whether the fault is the rule's own.
            read[_EVERYTHING] = None
        if _EVERYTHING in read:
            for node in group.nodes:
                kept = group.handful(node)
                yield node, ask(kept, kept)
            continue
        for fact in read:
            if fact not in group.agreed:
                group, *others = _split(group, fact)
                waiting += others
        yield group.nodes, answer


@lru_cache(maxsize=1024)  # A rule tends to read the same facts at every table.
def _split(group: _Alike, fact: _Fact) -> list[_Alike]:
    """The first part has the group's first handful."""
    by_node, agreed, parts = group.facts[fact], group.agreed | {fact}, defaultdict(list)
    for node in group.nodes:
        parts[by_node[node]].append(node)
    return [_Alike(group.facts, nodes, agreed) for nodes in parts.values()]


@cache
def _every_handful(graph: Graph) -> _Alike:
    counts = {face: graph.counts(face) for face in Face}
    sizes = np.sum(list(counts.values()), axis=0)
    facts: dict[_Fact, Any] = {  # Each is an array by node.
        _EVERYTHING: graph.tallies,
        _CAN_ROLL: np.arange(len(sizes)) < graph.rollers,
        "size": sizes,
        "total": sum(face.points * count for face, count in counts.items()),
        **{("count", face): count for face, count in counts.items()},
        **{("has", face): count > 0 for face, count in counts.items()},
    }
    with_dice = sizes.argsort(kind="stable")[1:].tolist()
    as_lists = {fact: by_node.tolist() for fact, by_node in facts.items()}
    return _Alike(as_lists, with_dice, agreed=frozenset())


class _WatchedDice(Dice):  # type: ignore[misc]
    """Dice that note each fact as it is first read.

    The fields of `Dice` are left empty, so that every other way to the dice, from `str` to `hash`
    and `pickle`, comes through `__getattr__`.
    """

    __slots__ = ("_plain", "_read")

    _plain: Dice
    _read: dict[_Fact, None]

    @property  # type: ignore[misc]
    def __class__(self) -> type[Dice]:  # type: ignore[override]
        return Dice

    def __init__(self, plain: Dice, read: dict[_Fact, None]) -> None:
        object.__setattr__(self, "_plain", plain)
        object.__setattr__(self, "_read", read)

    @property
    def total(self) -> int:
        self._read["total"] = None
        return self._plain.total

    def __len__(self) -> int:
        self._read["size"] = None
        return len(self._plain)

    _size = property(__len__)

    def count(self, face: Face | int | str) -> int:
        self._read["count", to_face(face)] = None
        return self._plain.count(face)

    def __contains__(self, face: Face | int | str) -> bool:
        self._read["has", to_face(face)] = None
        return face in self._plain

    @property
    def _faces(self) -> Set[Face]:  # type: ignore[override]
        return _WatchedFaces(self)

    def __getattr__(self, name: str) -> object:
        self._read[_EVERYTHING] = None
        return getattr(self._plain, name)


class _WatchedFaces(Set[Face]):
    """The core tests for a worm by way of the dice's set of faces."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def __contains__(self, face: Any) -> bool:
        return face in self._dice

    def __iter__(self) -> Iterator[Face]:
        return (face for face in Face if face in self._dice)

    def __len__(self) -> int:
        return len(set(iter(self)))

    def __hash__(self) -> int:
        return hash(frozenset(self))

    _from_iterable = frozenset

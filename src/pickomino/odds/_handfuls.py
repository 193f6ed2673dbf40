"""Asking the rules about every handful of kept dice, with one question for all that are alike.

Most rules read little of the dice: their total, perhaps, and whether there is a worm. So a rule
is handed dice that note what it reads. A pure rule must answer the same for every handful that
agrees in those *facts*, so it is asked about only one of them. A rule that reads the dice in any
other way has read everything, and is asked about each handful.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

import numpy as np

from .._core.support.internal import dice_from_tally
from .._core.values.dice import Dice, Face
from ._graph import Graph, Indices
from ._watched_dice import EVERYTHING, Fact, FactsRead, watched_dice

_Answer = TypeVar("_Answer")

_CAN_ROLL = "can roll"


def group_handfuls(
    graph: Graph, ask: Callable[[Dice, Dice], _Answer], *, split_by_can_roll: bool = False
) -> tuple[Indices, list[_Answer]]:
    """Sort the graph's handfuls into groups for which `ask` must give the same answer.

    Return each node's group, and each group's answer. The node with no dice is put in group 0.

    :param ask: gets one of a group's smallest handfuls twice. The first is watched, and is for
        showing to the rules. The second is plain.
    :param split_by_can_roll: keep the handfuls from which the player can roll apart from the rest.
    """
    group_by_node, answers = np.zeros(len(graph.tallies), np.intp), list[_Answer]()
    everything = _group_of_all_handfuls(graph)
    groups = _split(everything, _CAN_ROLL) if split_by_can_roll else [everything]
    for nodes, answer in _ask_and_split(groups, ask):
        group_by_node[nodes] = len(answers)
        answers.append(answer)
    return group_by_node, answers


class _Group:
    """Handfuls that agree in some facts. The nodes with the fewest dice come first."""

    def __init__(
        self, values: Mapping[Fact, list[int]], nodes: list[int], agreed: frozenset[Fact]
    ) -> None:
        self.values = values
        """A mapping from each fact about the kept dice to its value at every node. All the groups
        of a graph share it."""
        self.nodes = nodes
        self.agreed = agreed

    def handful(self, node: int) -> Dice:
        """Return the kept dice that a node stands for."""
        return dice_from_tally(self.values[EVERYTHING][node])


def _ask_and_split(
    groups: Sequence[_Group], ask: Callable[[Dice, Dice], _Answer]
) -> Iterator[tuple[list[int] | int, _Answer]]:
    """Call `ask` on as few handfuls of kept dice as give its answer for all those in `groups`.

    `ask` gets a handful twice: as dice that record which facts are read, such as the total, and as
    plain dice. Its answer holds for all handfuls of the group that agree in those facts, and the
    rest are asked about anew. Yield pairs of a node number, or a list of them, and the answer.
    """
    waiting = list(groups)
    while waiting:
        group = waiting.pop()
        first = group.handful(group.nodes[0])
        read: FactsRead = {}
        try:
            answer = ask(watched_dice(first, read) if len(group.nodes) > 1 else first, first)
        except Exception:  # Plain dice will show whether the fault is the rule's own.
            read[EVERYTHING] = None
        if EVERYTHING in read:
            for node in group.nodes:
                kept = group.handful(node)
                yield node, ask(kept, kept)
            continue
        for fact in read:
            if fact not in group.agreed:
                group, *others = _split(group, fact)
                waiting += others
        yield group.nodes, answer


@lru_cache(maxsize=1024)  # A rule tends to read the same facts in every turn.
def _split(group: _Group, fact: Fact) -> list[_Group]:
    """Split a group of handfuls of dice into groups that agree in `fact`, such as their total.

    The first of the returned groups has the given group's first handful.
    """
    value_by_node, parts = group.values[fact], defaultdict(list)
    for node in group.nodes:
        parts[value_by_node[node]].append(node)
    return [_Group(group.values, nodes, group.agreed | {fact}) for nodes in parts.values()]


@cache
def _group_of_all_handfuls(graph: Graph) -> _Group:
    """Return one group with every non-empty handful of kept dice in the graph, smallest first."""
    counts = {face: graph.counts(face) for face in Face}
    sizes = np.sum(list(counts.values()), axis=0)
    arrays: dict[Fact, Any] = {
        EVERYTHING: graph.tallies,
        _CAN_ROLL: np.arange(len(sizes)) < graph.nodes_that_can_roll,
        "size": sizes,
        "total": sum(face.points * count for face, count in counts.items()),
        **{("count", face): count for face, count in counts.items()},
        **{("has", face): count > 0 for face, count in counts.items()},
    }
    nodes_with_dice = sizes.argsort(kind="stable")[1:].tolist()
    values = {fact: by_node.tolist() for fact, by_node in arrays.items()}
    return _Group(values, nodes_with_dice, agreed=frozenset())

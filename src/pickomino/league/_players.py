"""Which spellings are one player."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from .._core.support.arguments import instance, shown
from .._core.support.names import visible_form
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from ..records._record import Record, to_record


class Players:
    """Ask for a name only once all the games are met."""

    def __init__(self, same: Mapping[str, str] | None) -> None:
        self._same = _to_spellings(same)
        self._same_by_look = {_look(other): name for other, name in self._same.items()}
        self._name_by_look = {_look(name): name for name in self._same.values()}
        self._look_by_spelling: dict[str, str] = {}
        self._looks_of_several: set[str] = set()

    def met_in(self, items: Iterable[Record | Game]) -> Iterator[tuple[int, Record]]:
        """The games, numbered from 1."""
        for number, record in enumerate(map(to_record, items), start=1):
            self.meet_at_one_table(record.game.names, number)
            yield number, record

    def meet_at_one_table(self, names: Iterable[str], game: int) -> None:
        seated = [(self._same.get(name, name), self._meet(name)) for name in names]
        for (name, look), (other, others_look) in combinations(seated, 2):
            if name == other:
                raise PickominoError(f"two players of game {game} cannot both be {shown(name)}")
            if look == others_look:
                self._looks_of_several.add(look)

    def name_of(self, spelling: str) -> str:
        look = self._look_by_spelling[spelling]
        if look in self._looks_of_several:  # Then a third spelling could be either.
            return self._same.get(spelling, spelling)
        return self._name_by_look[look]

    def _meet(self, spelling: str) -> str:
        if spelling not in self._look_by_spelling:
            name = self._same.get(spelling) or self._same_by_look.get(_look(spelling), spelling)
            self._look_by_spelling[spelling] = _look(name)
            self._name_by_look.setdefault(_look(name), name)
        return self._look_by_spelling[spelling]


def _look(name: str) -> str:
    """Folding the case of a Turkish İ leaves its dot behind."""
    return visible_form(name).replace("i\u0307", "i") or name


def _to_spellings(same: Mapping[str, str] | None) -> Mapping[str, str]:
    spellings = {} if same is None else dict(instance(same, Mapping, "same"))
    for other, name in spellings.items():
        instance(other, str, "a spelling")
        if spellings.get(instance(name, str, "a name"), name) != name:
            raise PickominoError(
                f"{shown(other)} stands for {shown(name)}, which itself stands for"
                f" {shown(spellings[name])}: give one name for both"
            )
    return spellings

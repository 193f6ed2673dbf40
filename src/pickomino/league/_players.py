"""Decides which spellings of a name are one player."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from .._core.support.arguments import instance, shown
from .._core.support.names import visible_form
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from ..records._record import Record, to_record


class Players:
    """Collects the spellings of names in many games, and then gives each player one name.

    `same` maps other spellings to a player's name. Call `name_of` only after all the games have
    been met, since any game can show that two similar spellings are two people.
    """

    def __init__(self, same: Mapping[str, str] | None) -> None:
        self._same = _checked_spellings(same)
        self._same_by_key = {_comparison_key(other): name for other, name in self._same.items()}
        self._name_by_key = {_comparison_key(name): name for name in self._same.values()}
        self._key_by_spelling: dict[str, str] = {}
        self._keys_of_several_people: set[str] = set()

    def met_in(self, items: Iterable[Record | Game]) -> Iterator[tuple[int, Record]]:
        """Yield each game's number, from 1, with its record, and remember the names in it."""
        for number, record in enumerate(map(to_record, items), start=1):
            self.meet_at_one_table(record.game.names, number)
            yield number, record

    def meet_at_one_table(self, names: Sequence[str], game: int) -> None:
        """Register the names of one game's players, so that a league can match their spellings.

        Names in one game that differ only by case or spacing are marked as different people. Raise
        an error that cites the game's number, `game`, if the caller's aliases give two of them one
        name.
        """
        for name, other in combinations([self._same.get(name, name) for name in names], 2):
            if name == other:
                raise PickominoError(f"two players of game {game} cannot both be {shown(name)}")
        for key, others_key in combinations([self._meet(name) for name in names], 2):
            if key == others_key:
                self._keys_of_several_people.add(key)

    def name_of(self, spelling: str) -> str:
        """Return the name under which the player with this spelling is listed."""
        key = self._key_by_spelling[spelling]
        if key in self._keys_of_several_people:  # Then a third spelling could be either.
            return self._same.get(spelling, spelling)
        return self._name_by_key[key]

    def _meet(self, spelling: str) -> str:
        """Register one spelling of a player's name, and return the key that identifies the player.

        The key ignores letter case and spacing, and follows the caller's aliases.
        """
        if spelling not in self._key_by_spelling:
            name = self._same.get(spelling) or self._same_by_key.get(
                _comparison_key(spelling), spelling
            )
            self._key_by_spelling[spelling] = _comparison_key(name)
            self._name_by_key.setdefault(_comparison_key(name), name)
        return self._key_by_spelling[spelling]


def _comparison_key(name: str) -> str:
    """Return a key that is equal for names that differ only by letter case or spacing."""
    # Folding the case of a Turkish İ leaves its dot behind.
    return visible_form(name).replace("i\u0307", "i") or name


def _checked_spellings(same: Mapping[str, str] | None) -> Mapping[str, str]:
    """Return `same`, which maps other spellings to players' names, as a dict, empty for None.

    Raise an error if a name that it maps to is itself mapped to another name.
    """
    spellings = {} if same is None else dict(instance(same, Mapping, "same"))
    for other, name in spellings.items():
        instance(other, str, "a spelling")
        if spellings.get(instance(name, str, "a name"), name) != name:
            raise PickominoError(
                f"{shown(other)} stands for {shown(name)}, which itself stands for"
                f" {shown(spellings[name])}: give one name for both"
            )
    return spellings

"""Make a record from the scores and places that a table of results gives."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

import attrs

from .._core.support.arguments import integer_in, shown
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.words.language import Phrase
from . import _result
from ._record import Record


def noted_record(
    game: Game,
    scores: Sequence[int],
    *,
    winners: Sequence[int] = (),
    places: Sequence[int] | None = None,
    resigned: bool = False,
) -> Record:
    """Return a record of a game of which only the final scores are known, and no moves.

    `game` supplies the players and rules. `scores` and `places` go by seat, and `winners` lists
    seats. After a tie, the places may run 1, 1, 2 or 1, 1, 3. If someone `resigned`, the places
    show who. The record uses the lowest version of the format that can hold the result.
    """
    record = Record(game, noted_scores=scores)
    if places is None:
        if resigned:
            raise PickominoError(Phrase("give the places, which show who has resigned"))
        return attrs.evolve(record, noted_winners=winners)
    ranked = _result.places_by([-integer_in(n, 1, len(scores), Phrase("a place")) for n in places])
    if game.start.rules.house_rules:  # A house rule may number two teams 1, 2, 1, 2.
        ranked = tuple(places)
    if 1 not in places:
        raise PickominoError(Phrase("nobody is in first place"))
    for seat in winners:
        if ranked[seat] > 1:
            name = shown(game.names[seat])
            raise PickominoError(Phrase("the winner {name} is not in first place", name=name))
    forfeited = _fewest_forfeits(scores, ranked) if resigned else []
    whole = attrs.evolve(record, noted_places=ranked, forfeited=forfeited)
    if whole.noted_places is None:
        return whole
    with suppress(PickominoError):  # If the winners alone give the places, prefer them.
        first = [seat for seat, place in enumerate(ranked) if place == 1]
        plainer = attrs.evolve(whole, noted_winners=first, noted_places=None)
        if plainer.result == whole.result:
            return plainer
    return whole


def _fewest_forfeits(scores: Sequence[int], places: Sequence[int]) -> list[int]:
    """Return the seats that must have resigned: the last, and any placed below fewer worms."""
    seats = sorted(range(len(places)), key=lambda seat: -places[seat])
    out_of_order = [
        places[seat]
        for seat, other in permutations(seats, 2)
        if scores[seat] > scores[other] and places[seat] >= places[other]
    ]
    return [seat for seat in seats if places[seat] >= min(out_of_order, default=max(places))]

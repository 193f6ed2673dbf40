"""The result that a table notes, with its ties parted."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from ..._core.words.language import Phrase
from .._errors import call_at
from .._noted import noted_record
from .._record import Record
from .._result import places_by
from .._text.results import seats_named_in
from .closing import checked_scores
from .draft import NotedResult


def noted_in_a_table(noted: NotedResult, game: Game) -> Record:
    winners = [
        seat for text, at in noted.winners for seat in call_at(at, seats_named_in, text, game.names)
    ]
    return call_at(noted.at, _record, noted, game, winners)


def _record(noted: NotedResult, game: Game, winners: Sequence[int]) -> Record:
    scores = checked_scores(noted.scores, game)
    places = noted.places if all(noted.places) else _places(noted, game, winners)
    return noted_record(
        game, scores, winners=winners, places=places or None, resigned=noted.is_resigned
    )


def _places(noted: NotedResult, game: Game, winners: Sequence[int]) -> list[int]:
    """Where not all are given. Tiles part a tie only if each player in it has one noted."""
    rules, seats = game.state.rules, range(len(noted.scores))
    for tile in noted.tiles:
        if tile and (tile not in rules.tiles or noted.tiles.count(tile) > 1):
            raise ParseError(Phrase("{tile} cannot be this player's highest tile", tile=tile))
    lacking = {noted.scores[seat] for seat in seats if not noted.tiles[seat]}
    by_tile = rules.tie_break == "highest_tile"
    ranks = [
        (
            score,
            -(place or len(seats) + 1),
            seat in winners,
            tile * (by_tile and score not in lacking),
        )
        for seat, score, place, tile in zip(
            seats, noted.scores, noted.places, noted.tiles, strict=True
        )
    ]
    ranked = zip(noted.places, places_by(ranks), strict=True)
    return [given or place for given, place in ranked] if any(noted.places + noted.tiles) else []

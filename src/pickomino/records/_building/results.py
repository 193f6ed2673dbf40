"""A draft's result: the lines that state scores, a winner or a resignation, or a table's row.

Below turns, stated scores and winners are checked against those turns. With no turns, they are the
result.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from ..._core import table
from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from ..._core.words.language import Phrase
from ..._core.words.settings import split_at_commas, whole_number
from .._errors import Place, call_at, parse_error_at
from .._noted import noted_record
from .._record import Record
from .._result import places_by
from .._text.results import scores_by_seat, seats_named_in
from .draft import NotedResult, ResultLine


class ResultChecker:
    """Takes a draft's result lines during the replay, and makes the record at the end."""

    def __init__(self, forfeited: tuple[int, ...], *, any_scores_are_final: bool) -> None:
        """Prepare to check one game's result lines. `forfeited` are the seats that left it.

        Scores in a game without turns are its final result, unless they equal the starting scores,
        such as 0-0. With `any_scores_are_final`, even those are.
        """
        self._forfeited = forfeited
        self._any_scores_are_final = any_scores_are_final
        self._before_any_turn: list[ResultLine] = []
        self._resigned: int | None = None

    def add(self, line: ResultLine, game: Game) -> None:
        """Check or store a line that states scores, a winner, places or a resignation.

        `game` is replayed up to that line. Raise `ParseError` if the line contradicts it. Except
        for a resignation, a line before the first move is only stored, as it may be all that the
        game has.
        """
        if line.key == "resigned":
            self.check_before_a_turn(line.at, game)
            self._resigned = call_at(line.at, _seat_that_resigned, line.text, game)
            call_at(
                line.at, self._record_without_noted_scores, game
            )  # It refuses a game that is over.
        elif game.ply or game.is_terminal() or self._resigned is not None:
            call_at(line.at, _check_line_agrees, line, self._record_without_noted_scores(game))
        else:
            self._before_any_turn.append(line)

    def check_before_a_turn(self, at: Place, game: Game) -> None:
        """Raise `ParseError` if play cannot go on at `at`, given the result lines read so far.

        That is so if someone has resigned, or if a result stated before the first turn does not
        match `game`. Such stored lines are dropped once they have been checked.
        """
        if self._resigned is not None:
            name = shown(game.names[self._resigned])
            raise parse_error_at(
                at, Phrase("{name} has resigned, so the game cannot go on", name=name)
            )
        if self._before_any_turn:
            for line in self._before_any_turn:
                call_at(line.at, _check_line_agrees, line, Record(game))
            self._before_any_turn = []

    def record(self, game: Game) -> Record:
        """Return the record of the replayed game, with the result that the lines have stated."""
        record = self._record_without_noted_scores(game)
        for line in sorted(self._before_any_turn, key=lambda line: line.key != "scores"):
            record = call_at(line.at, self._with_noted_line, record, line)
        return record

    def _record_without_noted_scores(self, game: Game) -> Record:
        return Record(game, resigned=self._resigned, forfeited=self._forfeited)

    def _with_noted_line(self, record: Record, line: ResultLine) -> Record:
        """Return the record with a line's scores, winners or places noted in place of turns.

        A line that adds nothing new is checked against the record.
        """
        game, scores = record.game, record.noted_scores
        if line.key == "winner" and scores is not None and not record.noted_winners:
            return attrs.evolve(record, noted_winners=seats_named_in(line.text, game.names))
        if line.key == "places" and scores is not None and not record.noted_places:
            places = [
                whole_number(place, Phrase("a place")) for place, _ in split_at_commas(line.text)
            ]
            return attrs.evolve(record, noted_places=places)
        if line.key == "scores" and scores is None:
            scores = _checked_scores(scores_by_seat(line.text, game.names), game)
            if self._any_scores_are_final or scores != game.scores():
                return attrs.evolve(record, noted_scores=scores)
        _check_line_agrees(line, record)
        return record


def _checked_scores(scores: Sequence[int], game: Game) -> tuple[int, ...]:
    """Return the scores as a tuple, and refuse a negative one unless there are house rules."""
    if min(scores) < 0 and not game.state.rules.house_rules:
        raise ParseError(Phrase("a score cannot be negative, as {score} is", score=min(scores)))
    return tuple(scores)


def _seat_that_resigned(text: str, game: Game) -> int:
    seat, *others = seats_named_in(text, game.names)
    if others:
        raise ParseError(Phrase("only one player can resign"))
    return seat


def _check_line_agrees(line: ResultLine, record: Record) -> None:
    """Raise `ParseError` unless the scores or the winner in the line are those of the record."""
    game, names, result = record.game, record.game.names, record.result
    if line.key == "places":
        raise ParseError("places go once with noted scores, in place of the turns")
    if line.key == "scores":
        stated = _checked_scores(scores_by_seat(line.text, names), game)
        if stated != (real := result.scores if result else game.scores()):
            raise ParseError(
                Phrase(
                    "this says {stated}, but the lines above give {real}: correct the score or "
                    "the turn",
                    stated=_format_scores(names, stated),
                    real=_format_scores(names, real),
                )
            )
    elif result is None:
        raise ParseError(
            Phrase("this names a winner, but tiles are left on the grill: a turn is missing")
        )
    elif seats_named_in(line.text, names) != result.winners():
        winners = [shown(names[seat]) for seat in result.winners()]
        raise ParseError(
            Phrase("by the lines above, the game is won by {winners}", winners=winners)
        )


def _format_scores(names: Sequence[str], scores: Iterable[int]) -> str:
    """Return the scores with their players' names, as in "Ann 4, Bob 3"."""
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def record_from_noted_result(noted: NotedResult, game: Game) -> Record:
    """Return the record of a result from a table, given the unplayed game among its players."""
    winners = [
        seat for text, at in noted.winners for seat in call_at(at, seats_named_in, text, game.names)
    ]
    return call_at(noted.at, _record_with_places, noted, game, winners)


def _record_with_places(noted: NotedResult, game: Game, winners: Sequence[int]) -> Record:
    """Return the record of a table's result, with the places that it omits filled in."""
    scores = _checked_scores(noted.scores, game)
    places = noted.places if all(noted.places) else _fill_in_places(noted, game, winners)
    return noted_record(
        game, scores, winners=winners, places=places or None, resigned=noted.is_resigned
    )


def _fill_in_places(noted: NotedResult, game: Game, winners: Sequence[int]) -> list[int]:
    """Return every seat's place from the places, winners and highest tiles that a table gives.

    Return no places if it gives neither a place nor a tile.
    """
    if not any(noted.places + noted.tiles):
        return []
    rules, scores = game.state.rules, tuple(noted.scores)
    for tile in noted.tiles:
        if tile and (tile not in rules.tiles or noted.tiles.count(tile) > 1):
            raise ParseError(Phrase("{tile} cannot be this player's highest tile", tile=tile))
    # Tiles part a tie only if each player in it has one noted.
    scores_and_tiles = list(zip(scores, noted.tiles, strict=True))
    lacks_a_tile = {score for score, tile in scores_and_tiles if not tile}
    stacks = tuple(() if score in lacks_a_tile else (tile,) for score, tile in scores_and_tiles)
    by_the_rules = table.places(rules, stacks, scores)
    after_all_given = len(scores) + 1
    merits = [
        (scores[seat], -(given or after_all_given), seat in winners, -by_the_rules[seat])
        for seat, given in enumerate(noted.places)
    ]
    return [given or place for given, place in zip(noted.places, places_by(merits), strict=True)]

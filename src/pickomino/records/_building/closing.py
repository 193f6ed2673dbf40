"""The lines that state the scores, the winner or a resignation.

Below turns, the first two are checked against them. With no turns, they are the result.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from ..._core.words.language import Phrase
from ..._core.words.settings import split_at_commas, whole_number
from .._errors import Place, call_at, parse_error_at
from .._record import Record
from .._text.results import scores_by_seat, seats_named_in
from .draft import ResultLine


class Closing:
    def __init__(self, forfeited: tuple[int, ...], *, is_always_final: bool) -> None:
        """`is_always_final`: even the scores that the game starts with are a noted result."""
        self._forfeited = forfeited
        self._is_always_final = is_always_final
        self._before_any_turn: list[ResultLine] = []
        self._resigned: int | None = None

    def add(self, line: ResultLine, game: Game) -> None:
        if line.key == "resigned":
            self.check_before_a_turn(line.at, game)
            self._resigned = call_at(line.at, _resigner, line.text, game)
            call_at(line.at, self._as_played, game)  # It refuses a game that is over.
        elif game.ply or game.is_terminal() or self._resigned is not None:
            call_at(line.at, _check, line, self._as_played(game))
        else:
            self._before_any_turn.append(line)

    def check_before_a_turn(self, at: Place, game: Game) -> None:
        if self._resigned is not None:
            name = shown(game.names[self._resigned])
            raise parse_error_at(
                at, Phrase("{name} has resigned, so the game cannot go on", name=name)
            )
        if self._before_any_turn:
            for line in self._before_any_turn:
                call_at(line.at, _check, line, Record(game))
            self._before_any_turn = []

    def record(self, game: Game) -> Record:
        record = self._as_played(game)
        for line in sorted(self._before_any_turn, key=lambda line: line.key != "scores"):
            record = call_at(line.at, self._with_noted, record, line)
        return record

    def _as_played(self, game: Game) -> Record:
        return Record(game, resigned=self._resigned, forfeited=self._forfeited)

    def _with_noted(self, record: Record, line: ResultLine) -> Record:
        game, scores = record.game, record.noted_scores
        if line.key == "winner" and scores is not None and not record.noted_winners:
            return attrs.evolve(record, noted_winners=seats_named_in(line.text, game.names))
        if line.key == "places" and scores is not None and not record.noted_places:
            places = [
                whole_number(place, Phrase("a place")) for place, _ in split_at_commas(line.text)
            ]
            return attrs.evolve(record, noted_places=places)
        if line.key == "scores" and scores is None:
            scores = checked_scores(scores_by_seat(line.text, game.names), game)
            if self._is_always_final or scores != game.scores():
                return attrs.evolve(record, noted_scores=scores)
        _check(line, record)
        return record


def checked_scores(scores: Sequence[int], game: Game) -> tuple[int, ...]:
    if min(scores) < 0 and not game.state.rules.house_rules:
        raise ParseError(Phrase("a score cannot be negative, as {score} is", score=min(scores)))
    return tuple(scores)


def _resigner(text: str, game: Game) -> int:
    seat, *others = seats_named_in(text, game.names)
    if others:
        raise ParseError(Phrase("only one player can resign"))
    return seat


def _check(line: ResultLine, record: Record) -> None:
    game, names, result = record.game, record.game.names, record.result
    if line.key == "places":
        raise ParseError("places go once with noted scores, in place of the turns")
    if line.key == "scores":
        stated = checked_scores(scores_by_seat(line.text, names), game)
        if stated != (real := result.scores if result else game.scores()):
            raise ParseError(
                Phrase(
                    "this says {stated}, but the lines above give {real}: correct the score or "
                    "the turn",
                    stated=_listed(names, stated),
                    real=_listed(names, real),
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


def _listed(names: Sequence[str], scores: Iterable[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))

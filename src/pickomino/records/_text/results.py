"""Lines that state the scores, the winner or a resignation.

Below turns, the first two are checked against them. With no turns, they are the result.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import words_for
from .. import _result
from .._failures import failure, located
from .._record import VERSION_WITH_RESULTS, Record
from .quoting import NAME, loosely, name_in, quoted
from .words import TurnLine, mover_of

if TYPE_CHECKING:
    from .lines import Line

_IN_ENGLISH = {
    "scores": r"(?:(?:final|end)\s++)?(?:scores?|results?|totals?|standings?|worms|final)",
    "winner": "winners?|won by",
}
_RESIGNED = re.compile(r"(?i)resigned\s*+:")
_MINUS = "\u2212"
_NUMBER = f"{_MINUS}?[0-9]{{1,4}}"
_NUMBERS = re.compile(rf"{_NUMBER}(?:[\s,;:/\u2013-]++{_NUMBER})*+")
_PUNCTUATION = r'[\s,;:/&.!"\u2013-]'


class Closing:
    """The lines of one game that tell its result."""

    def __init__(self, *, version: int | None) -> None:
        self._is_written_with_results = (version or 0) >= VERSION_WITH_RESULTS
        self._before_any_turn: list[Line] = []
        self._resigned: int | None = None

    def has_begun(self) -> bool:
        return self._resigned is not None or bool(self._before_any_turn)

    def add(self, line: Line, turn: TurnLine, game: Game) -> None:
        if is_resignation(line.text, turn) and not line.text.startswith("winner:"):
            self.check_before_a_turn(line, game)
            self._resigned = located(line.at(), _resigner, line.text, turn, game.names)
            located(line.at(), _result.resigned, game, self._resigned)
        elif game.ply or game.is_terminal() or self._resigned is not None:
            located(line.at(), _check, line.text, Record(game, resigned=self._resigned))
        else:
            self._before_any_turn.append(line)

    def check_before_a_turn(self, line: Line, game: Game) -> None:
        if self._resigned is not None:
            name = shown(game.names[self._resigned])
            raise failure(
                line.at(), Phrase("{name} has resigned, so the game cannot go on", name=name)
            )
        while self._before_any_turn:
            earlier = self._before_any_turn.pop(0)
            located(earlier.at(), _check, earlier.text, Record(game))

    def record(self, game: Game) -> Record:
        lines = sorted(self._before_any_turn, key=lambda line: is_winners(line.text))
        record = Record(game, resigned=self._resigned)
        for line in lines:
            record = located(line.at(), self._with_noted, record, line.text)
        return record

    def _with_noted(self, record: Record, text: str) -> Record:
        game, scores = record.game, record.noted_scores
        if is_winners(text) and scores is not None and not record.noted_winners:
            return Record(game, noted_scores=scores, noted_winners=_winners(text, game.names))
        if not is_winners(text) and scores is None:
            scores = _scores(text, game)
            # A typed "Score: 0-0" is that of a game that has yet to begin.
            if scores != game.scores() or self._is_written_with_results:
                return Record(game, noted_scores=scores)
        _check(text, record)
        return record


def is_resignation(text: str, turn: TurnLine, *, is_a_move: bool = False) -> bool:
    """`is_a_move`: the line could be the turn of a player who is called "Resigned"."""
    is_said = turn.said is not None and turn.said.verb == "resign"
    return is_said or (bool(_RESIGNED.match(text)) and not is_a_move)


def is_result(text: str, names: Sequence[str]) -> bool:
    if _after_key("scores", text) is not None or is_winners(text):
        return True
    stated, rest = _by_name(text, names)
    return len(stated) > 1 and not rest


def gives_a_score(text: str, names: Sequence[str]) -> bool:
    return bool(_by_name(text, names)[0])


def only_starts_as_scores(text: str, names: Sequence[str]) -> bool:
    """As "Final 1 of 3" does."""
    rest = _after_key("scores", text)
    if rest is None or ":" in text.removesuffix(rest):
        return False
    return not (_NUMBERS.fullmatch(rest.rstrip(".,; \t")) or gives_a_score(rest, names))


def is_winners(text: str) -> bool:
    return _after_key("winner", text) is not None


def _check(text: str, record: Record) -> None:
    names, result = record.game.names, record.result
    if not is_winners(text):
        stated, real = _scores(text, record.game), result.scores if result else record.game.scores()
        if stated != real:
            stated_text, real_text = _listed(names, stated), _listed(names, real)
            raise ParseError(
                Phrase(
                    "this says {stated}, but the lines above give {real}: correct the score or "
                    "the turn",
                    stated=stated_text,
                    real=real_text,
                )
            )
    elif result is None:
        raise ParseError(
            Phrase("this names a winner, but tiles are left on the grill: a turn is missing")
        )
    elif _winners(text, names) != result.winners():
        winners = [shown(names[seat]) for seat in result.winners()]
        raise ParseError(
            Phrase("by the lines above, the game is won by {winners}", winners=winners)
        )


def _scores(text: str, game: Game) -> tuple[int, ...]:
    if game.state.rules.house_rules:  # Only then can a dash be a sign.
        text = re.sub(r"(?<=\s)-(?=[0-9])", _MINUS, text)
    names, after_key = game.names, _after_key("scores", text)
    text = (text if after_key is None else after_key).rstrip(".,; \t")
    if _NUMBERS.fullmatch(text):
        stated, rest = dict(enumerate(map(_signed, re.findall(_NUMBER, text)))), ""
    else:
        stated, rest = _by_name(text, names)
    stranger = re.search(r"[^\W\d]+", rest)
    if stranger and not any(stranger[0] in loosely(name).split() for name in names):
        raise _unknown(stranger[0], text, names)
    missing = [shown(name) for seat, name in enumerate(names) if seat not in stated]
    if rest or missing or len(stated) > len(names):
        cause = Phrase("give each player's score once, as in 'scores: Ann 4, Bob 3'")
        raise ParseError(
            Phrase("there is no score for {names}: {cause}", names=missing, cause=cause)
            if missing
            else cause
        )
    return tuple(stated[seat] for seat in range(len(names)))


def _by_name(text: str, names: Sequence[str]) -> tuple[dict[int, int], str]:
    """The score after each name, and the words that are left."""
    rest, stated = loosely(" ".join(text.split())), {}
    score_after = re.compile(rf'"?[\s:=(,;-]*+({_NUMBER})\b(?:\s*+{_any_of("worm")}\b)?\)?')
    for seat in _longest_first(names):
        for found in _as_a_word(names[seat]).finditer(rest):
            if score := score_after.match(rest, found.end()):
                stated[seat] = _signed(score[1])
                rest = f"{rest[: found.start()]},{rest[score.end() :]}"
                break
    return stated, _without_fillers(rest)


def _winners(text: str, names: Sequence[str]) -> tuple[int, ...]:
    return _seats_in(_after_key("winner", text, separators=r"\s*+[:=,;-]?") or "", names)


def _resigner(text: str, turn: TurnLine, names: Sequence[str]) -> int:
    if turn.said and not _RESIGNED.match(text):
        seats = _seats_in(quoted(mover_of(turn) or ""), names)
    else:
        seats = _seats_in(text.partition(":")[2], names)
    if len(seats) > 1:
        raise ParseError(Phrase("only one player can resign"))
    return seats[0]


def _seats_in(text: str, names: Sequence[str]) -> tuple[int, ...]:
    """Of names as the writer lists them, or else as people do."""
    with suppress(ParseError):
        exact = {name_in(found) for found in re.finditer(rf"(?x)(?:^|,){NAME}", text)}
        if exact <= set(names):
            return tuple(sorted(map(names.index, exact)))
    rest, seats = loosely(text), []
    for seat in _longest_first(names):
        rest, count = _as_a_word(names[seat]).subn(" ", rest, count=1)
        if count:
            seats.append(seat)
    if stranger := _without_fillers(rest):
        raise _unknown(stranger, text, names)
    if not seats:
        raise ParseError(Phrase("name the player, as in 'Winner: Ann' or 'Bob resigns'"))
    return tuple(sorted(seats))


def _unknown(word: str, text: str, names: Sequence[str]) -> ParseError:
    as_typed = re.search(re.escape(word), text, re.IGNORECASE)
    name, players = shown(as_typed[0] if as_typed else word), list(map(shown, names))
    return ParseError(
        Phrase("{name} is not among the players, who are {players}", name=name, players=players)
    )


def _after_key(meaning: str, text: str, separators: str = r"[\s:=,;-]*+") -> str | None:
    # Without a colon or the scores, a word such as "Stand" may begin a title.
    words = rf"{_any_of(meaning)}(?=\s*+[:=]|\s\D++[0-9]++\D++[0-9])|{_IN_ENGLISH[meaning]}"
    parted = unicodedata.normalize("NFD", text)
    key = re.match(rf"(?i)(?:{words})\b{separators}", parted)
    return parted[key.end() :] if key else None


def _without_fillers(text: str) -> str:
    return " ".join(re.compile(rf"{_PUNCTUATION}|\b{_any_of('and')}\b").sub(" ", text).split())


@cache
def _any_of(meaning: str) -> str:
    """A pattern for its words, with any accents as `loosely` leaves them."""
    accents = "[\u0300-\u036f]*+"
    words = ("".join(re.escape(letter) + accents for letter in word) for word in words_for(meaning))
    return f"(?:{'|'.join(words)})"


def _as_a_word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(loosely(name))}(?!\w)")


def _longest_first(names: Sequence[str]) -> list[int]:
    return sorted(range(len(names)), key=lambda seat: -len(names[seat]))


def _signed(number: str) -> int:
    return int(number.replace(_MINUS, "-"))


def _listed(names: Sequence[str], scores: Iterable[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))

"""Lists of scores as people note them on a phone: after a date, or after a word for a total."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import plain, what_is_said, words_for
from .._limits import MAX_GAMES_IN_A_TOTAL
from .._tables.words import column_words, is_word_for
from .quoting import comparable_name, is_among
from .results import parse_named_scores, scores_by_seat

_DATE = re.compile(
    r"""(?x)
    (?: (?P<weekday> [^\W\d]++ ) [.,]*+ \s*+ )??
    (?P<date> [0-9]{4} [-./] [0-9]{1,2} [-./] [0-9]{1,2}
            | [0-9]{1,2} \. \ ? [0-9]{1,2} \. (?: [0-9]{4} | [0-9]{2} | \ [0-9]{4} )?
            | [0-9]{1,2} [-./] [0-9]{1,2} (?: [-/] (?: [0-9]{4} | [0-9]{2} ) )?
            | [0-9]{1,2} (?: \. | st | nd | rd | th | er )? \s*+ (?P<month> [^\W\d]++ ) \.?
              (?: \s++ [0-9]{4} )?
            | (?P<month_first> [^\W\d]++ ) \.? \s++ [0-9]{1,2} (?: st | nd | rd | th )?
              (?: ,? \s++ [0-9]{4} | (?= \s*+ : ) )
    ) (?! [0-9] ) [\s:,;\u2013\u2014-]*+"""
)
_FIRST_WORDS = re.compile(r"([^\W\d]++(?:[ -][^\W\d]++)?)[\s:=,;\u2013-]++")
_FIRST_WORD = re.compile(r"([^\W\d]++)[\s:=,;\u2013-]++")
_WORD_START = re.compile(r"(?<![^\s:(])[^\W\d]")
# One or two digits that are no part of a date or a time, with any word before and after them.
_SMALL_NUMBER = re.compile(
    r"""(?x) (?: \b ([^\W\d]++) \s*+ )?
    (?<! [0-9] ) (?<! [0-9][./:] ) [0-9]{1,2}+ (?! [0-9] | [./:][0-9] )
    (?= \.? \s*+ ([^\W\d]*+) )"""
)
_LONGEST_LABEL = 12  # Words that may stand before a list, for the list to be noticed.
_MOST_NAMES_IN_A_TOTAL = 200
_THINGS_THAT_ARE_COUNTED = (
    "game",
    "table",
    "round",
    "period",
    "turn",
    "place",
    "number",
    "players",
)


def split_off_date(text: str) -> tuple[str, str] | None:
    """Return the date at the start of a text, without its weekday, and the text after it."""
    found = _DATE.match(text)
    if not found:
        return None
    weekday, month = found["weekday"], found["month"] or found["month_first"]
    if weekday and not is_word_for("weekday", weekday):
        return None
    if month and not is_word_for("month", month):
        return None
    return found["date"], text[found.end() :]


def split_off_word(text: str, words: frozenset[str]) -> str | None:
    """Return the text after its first word or words if they are in `words`, or else `None`.

    `words` must be in lower case and without accents.
    """
    for pattern in (_FIRST_WORDS, _FIRST_WORD):
        if (found := pattern.match(text)) and plain(found[1]) in words:
            return text[found.end() :]
    return None


@cache
def words_for_a_total() -> frozenset[str]:
    return frozenset((*column_words("total"), "standing", "standings"))


@cache
def words_for_scores() -> frozenset[str]:
    return frozenset((*words_for("scores"), "scores", "result"))


def has_word_for_scores(text: str) -> bool:
    """Return whether the text starts with a word such as "Score", after its date if it has one."""
    _, rest = split_off_date(text) or ("", text)
    return split_off_word(rest, words_for_scores()) is not None


def parse_total(text: str) -> list[tuple[str, int]]:
    """Return the (name, score) pairs in a total over several games, such as "Ann 17, Bob 12".

    It may name more players than one game has. Other text gives an empty list.
    """
    return parse_named_scores(text, most=_MOST_NAMES_IN_A_TOTAL)


def is_surely_a_score_list(text: str) -> bool:
    """Return whether a text gives two or more players' scores, and can mean nothing else."""
    names = [name for name, _ in parse_named_scores(text)]
    return len(names) > 1 and all(map(_may_be_a_player, names))


def names_in_a_closing_list(text: str) -> list[str]:
    """Return the players in a list of scores at the end of a text, whatever stands before it."""
    for word in islice(_WORD_START.finditer(text), _LONGEST_LABEL):
        rest = text[word.start() :]
        scores = parse_named_scores(rest)
        if len(scores) > 1 and all(abs(score) < 100 for _, score in scores):  # Not a year.
            return [name for name, _ in scores if _may_be_a_player(name)]
    return []


def may_note_a_game(text: str) -> bool:
    """Return whether prose ends in a list of scores, or has a date and then two possible scores."""
    _, after_the_date = split_off_date(text) or ("", "")
    possible_scores = sum(
        _may_be_a_player(before) and _may_be_a_player(after)
        for before, after in _SMALL_NUMBER.findall(after_the_date)
    )
    return possible_scores > 1 or bool(names_in_a_closing_list(text))


def doubt_about_a_name(scores: Sequence[tuple[str, int]], earlier: Sequence[str]) -> Phrase | None:
    """Return a question about a name in a dated list that may be no player's, or else `None`.

    That is a word for a total beside the sum of the other `scores`. It is also a first name with a
    weekday in front, or with any word in front of one of the `earlier` game's players.
    """
    all_worms = sum(score for _, score in scores)
    doubtful = [
        name
        for name, score in scores
        if plain(name) in words_for_a_total() and 2 * score == all_worms
    ]
    first = scores[0][0]
    word, _, rest = first.partition(" ")
    is_a_weekday = is_word_for("weekday", word)
    if rest and not is_among(first, earlier) and (is_a_weekday or is_among(rest, earlier)):
        doubtful.append(first)
    if not doubtful:
        return None
    return Phrase(
        "is {name} a player? If so, write 'scores:' in place of the date. If not, leave only the"
        " players and their scores after it",
        name=shown(doubtful[0]),
    )


class StatedScores(NamedTuple):
    """A game's players, and the text of its line of scores."""

    names: tuple[str, ...]
    text: str


class RecentScores:
    """The stated scores of the latest games in a text, which a total below them may add up."""

    def __init__(self) -> None:
        self._games: deque[StatedScores] = deque(maxlen=MAX_GAMES_IN_A_TOTAL - 1)

    def add(self, game: StatedScores | None) -> None:
        """Remember a game's scores for checking a later total, or with `None` forget all games."""
        if game:
            self._games.append(game)
        else:
            self._games.clear()

    def add_up_to(self, total: str, latest: StatedScores) -> bool:
        """Return whether `total`, such as "Ann 17, Bob 12", is each player's sum over recent games.

        Those must be `latest` and one or more of the remembered games directly before it.
        """
        stated = {comparable_name(name): score for name, score in parse_total(total)}
        sums: Counter[str] = Counter()
        for count, game in enumerate((latest, *reversed(self._games)), start=1):
            try:
                scores = scores_by_seat(game.text, game.names)
            except ParseError:  # The game's own error will say why.
                return False
            sums.update(dict(zip(map(comparable_name, game.names), scores, strict=True)))
            if count > 1 and dict(sums) == stated:
                return True
            if any(score > stated.get(name, -1) for name, score in sums.items()):
                break
        return False


@lru_cache(maxsize=2**8)  # A club's games repeat their players.
def _may_be_a_player(name: str) -> bool:
    """Return whether a word beside a number is neither a verb nor a word like "table" or "week"."""
    last_word = plain(name).rpartition(" ")[2]
    if any(last_word in column_words(thing) for thing in _THINGS_THAT_ARE_COUNTED):
        return False
    said = what_is_said(name, ())
    return not (said and said.verb)

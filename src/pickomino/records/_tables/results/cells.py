"""Tell what a single cell holds."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise

from ...._core.table import MAX_PLAYERS, MIN_PLAYERS
from ...._core.values.rules import PRESETS
from ...._core.words.vocabulary import plain, words_for
from ..._files.workbook import ErrorValue
from ..._text.results import parse_named_scores
from ..words import is_word_for, meanings_of, words_in

ALL_WORMS = sum(PRESETS["standard"].tiles.values())
"""The most that the scores of one game can add up to, unless its rules say otherwise."""
LOWEST_TILE = min(PRESETS["standard"].tiles)

_SCORE = re.compile(
    r"""(?x) ([-\u2013\u2212]?) ([0-9]{1,4}) (?: [.,]0++ )?
    (?: \ ? ([^\W\d]++ | [🐛🪱])          # a unit
      | \ ? (\* | \([^\W\d]++\) | [🏆👑🥇⭐])  # a winner's mark
    )?"""
)
_NUMBER = re.compile(r"[-+\u2013\u2212]?[€£$]? ?[0-9]++(?:[.,][0-9]*+)?(?:,-)? ?[€£$%!?]?")
_DATE = re.compile(r"[0-9]{1,4}[./-] ?[0-9]{1,2}(?:[./-] ?[0-9]{0,4})?(?:,?[ T][0-9:.]++.{,9})?")
_DASH = re.compile(r"[-\u2013\u2014\u2212/\\._]++")
_DITTO_MARK = re.compile(r"""-? ?["'\u2018-\u201e\u3003]{1,2} ?-?""")
_DIGIT = re.compile("[0-9]")
_TWO_NUMBERS = re.compile("[0-9][^0-9]++[0-9]")
_LONGEST_LABEL = 40
_HIGHEST_LISTED_SCORE = 999  # A higher number after a word is a year.


class Content(IntEnum):  # Its members hash much faster than those of a plain enum.
    EMPTY = auto()
    SCORE = auto()
    """A whole number of up to four digits."""
    NUMBER = auto()
    """Any other number, such as 8.5 or 2 €."""
    LIST = auto()
    """Names with their scores, as in "Ann 8, Bob 5"."""
    DATE = auto()
    ABSENCE = auto()
    """A dash, or a usual word for a player who did not play."""
    ERROR = auto()
    TEXT = auto()


NUMERIC = frozenset([Content.SCORE, Content.NUMBER, Content.LIST])


def content_of(cell: str) -> Content:
    """Classify a cell's text as empty, a score, another number, a date, plain text and so on."""
    if isinstance(cell, ErrorValue):
        return Content.ERROR
    if cell.isascii() and cell.isdigit():
        return Content.SCORE if len(cell) <= 4 else Content.NUMBER
    return _content_of_text(cell) if cell else Content.EMPTY


@lru_cache(maxsize=2**12)
def _content_of_text(cell: str) -> Content:
    """Classify a filled cell as a score, a number, an absence, a date, a list of scores or text."""
    if score_in(cell) is not None:
        return Content.SCORE
    if _NUMBER.fullmatch(cell):
        return Content.NUMBER
    if _DASH.fullmatch(cell) or is_word_for("absent", cell):
        return Content.ABSENCE
    if not has_digit(cell):
        return Content.TEXT
    if _DATE.fullmatch(cell) or _is_a_date_in_words(cell):
        return Content.DATE
    return Content.LIST if is_a_list(cell) else Content.TEXT


@lru_cache(maxsize=2**12)
def score_in(cell: str) -> int | None:
    """Return the whole number in a cell such as "8", "8.0", "8*" or "8 worms", or else `None`."""
    found = _SCORE.fullmatch(cell)
    if not found:
        return None
    sign, digits, unit, mark = found.groups()
    word = (mark or "").strip("()")
    if word.isalpha() and word.lower() != "w" and "winner" not in meanings_of(word):
        return None
    if unit and unit.isalpha() and not _is_a_unit_of_scores(unit):
        return None
    return -int(digits) if sign else int(digits)


def _is_a_unit_of_scores(word: str) -> bool:
    """Return whether a word is such as "worm", "worms" or "points"."""
    return plain(word) in words_for("worm") or meanings_of(word)[:1] in (("worms",), ("scores",))


def has_a_winners_mark(cell: str) -> bool:
    """Return whether a score is followed by a star, a trophy or a word such as "(won)"."""
    found = _SCORE.fullmatch(cell)
    return bool(found and found[4]) and score_in(cell) is not None


def number_in(cell: str) -> float | None:
    """Return the number in a cell, with a point or a comma before its decimals, or else `None`."""
    if re.fullmatch(r"[0-9]{1,9}(?:[.,][0-9]++)?", cell):
        return float(cell.replace(",", "."))
    return score_in(cell)


def is_a_list(text: str) -> bool:
    """Return whether the text is two or more names with scores. "Round 1, table 2" is not."""
    scores = parse_named_scores(text) if _TWO_NUMBERS.search(text) else []
    return len(scores) >= MIN_PLAYERS and all(
        score <= _HIGHEST_LISTED_SCORE and not meanings_of(name) for name, score in scores
    )


def is_a_placeholder(name: str) -> bool:
    """Return whether a cell for a name has only a dash, or an abbreviation such as "n/a"."""
    return bool(_DASH.fullmatch(name)) or ("/" in name and is_word_for("absent", name))


def is_a_ditto_mark(cell: str) -> bool:
    """Return whether a cell is a quotation mark or a word that stands for the cell above."""
    return bool(_DITTO_MARK.fullmatch(cell)) or is_word_for("ditto", cell)


def has_digit(text: str) -> bool:
    return bool(_DIGIT.search(text))


def has_digit_or_error(cell: str) -> bool:
    """Return whether a cell contains a digit or is a failed formula, such as `#N/A`."""
    return cell.isdigit() or has_digit(cell) or isinstance(cell, ErrorValue)


def has_numbers(cells: Sequence[str]) -> bool:
    """Return whether any of the cells is a number or a list of scores."""
    return not NUMERIC.isdisjoint(map(content_of, cells))


def is_a_possible_score(cell: str) -> bool:
    score = score_in(cell)
    return score is not None and 0 <= score <= ALL_WORMS


def is_a_possible_game(scores: Sequence[int]) -> bool:
    """Return whether a game by the standard rules could end with these scores."""
    has_enough_players = MIN_PLAYERS <= len(scores) <= MAX_PLAYERS
    return has_enough_players and min(scores) >= 0 and sum(scores) <= ALL_WORMS


def is_counting(cells: Iterable[str]) -> bool:
    """Return whether the filled cells are numbers that each repeat the last, add 1, or are 1."""
    numbers = [number_in(cell.rstrip(".")) for cell in cells if cell]
    return None not in numbers and all(
        number in (1, above, (above or 0) + 1) for above, number in pairwise(numbers)
    )


def _is_a_date_in_words(cell: str) -> bool:
    """Return whether a text with a digit is a date such as "5 Jan" or "Fr 6.3."."""
    words = [word for word in words_in(cell) if not word[0].isdigit()]
    return (
        0 < len(words) <= 2
        and len(cell) <= _LONGEST_LABEL
        and all(is_word_for("month", word) or is_word_for("weekday", word) for word in words)
        and not (len(words) == 2 and re.fullmatch(r"\D++[0-9]++[,;]\D++[0-9]{1,2}", cell))
    )

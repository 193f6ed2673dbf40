"""A table's row of names: what each column holds, and so the table's shape."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from ..._core.words.vocabulary import COLUMN_WORDS, plain, what_is_said, words_for
from .._record import USUAL_TAGS
from .._text.line_kinds import key_for_word
from .._text.results import is_list_of_numbers, parse_named_scores
from .._text.turns import is_move

SCORE = re.compile(r"([-\u2013\u2212]?)([0-9]{1,4})(?:[.,]0++)?")
DASH = re.compile(r"[-\u2013\u2014]++")

# A word with two meanings has the first, unless it stands above a move or the name of a site.
_KINDS = (*COLUMN_WORDS, "scores", "players", "winner", "rules", *USUAL_TAGS, "move")
OTHER_KINDS = ("", "numbered", "compound")
_SAME_AS = {"points": "scores", "highest tile": "tile", "won": "winner"}
_LOWEST_TILE = 21
_MOST_OF_A_KIND = 50  # So that a short row costs little below a vast row of names.


class Shape(Enum):
    TURNS = auto()
    ROW_FOR_A_PLAYER = auto()
    COLUMN_FOR_A_PLAYER = auto()
    LISTS = auto()
    STANDINGS = auto()
    NONE = auto()


class Columns(NamedTuple):
    names: Sequence[str]
    kinds: list[str]
    """Empty for a name that is no known word."""
    shape: Shape

    def of(self, *kinds: str) -> list[int]:
        found = [index for kind in kinds for index, each in enumerate(self.kinds) if each == kind]
        return found[:_MOST_OF_A_KIND]


def columns_in(
    names: Sequence[str], rows_below: Callable[[], Iterable[list[str]]], *, has_players: bool
) -> Columns | None:
    """`None` unless this row names a table's columns. The first rows below help to tell."""
    if count_filled(names) < 2:
        return None
    below = _first_rows(rows_below())
    beneath = [
        next((row[index].strip() for row in below if "".join(row[index : index + 1]).strip()), "")
        for index in range(len(names))
    ]
    kinds = list(map(_kind_of, names, beneath))
    shape = _named_shape(kinds, beneath, has_players=has_players and bool(below))
    if not shape and below and not key_for_word(below[0][0].strip(" :")):
        shape = _other_shape(names, kinds, beneath, below[0])
    is_empty = not (shape or has_players or any(rows_below())) and {"game", "date"} & set(kinds)
    if is_empty and not re.search("[0-9]", "".join(names)):
        shape = Shape.COLUMN_FOR_A_PLAYER
    return Columns(names, kinds, shape) if shape else None


def count_filled(cells: Iterable[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


@lru_cache(maxsize=2**10)
def meanings_of(name: str) -> tuple[str, ...]:
    """Letter case, accents, punctuation, brackets and a "no." at the end do not count."""
    words = re.findall(r"[^\W_]++|#", re.sub(r"(?<=.)\([^()]*+\)", "", plain(name[:100])))
    if len(words) > 1 and "number" in _meanings().get(words[-1], ()):
        words.pop()
    return _meanings().get(" ".join(words), ())


def is_a_total(label: str) -> bool:
    """As "Total", "Summe Januar" and "Würmer gesamt" are."""
    return any("total" in meanings_of(text) for text in (label, *label.split()[:9]))


@cache
def _meanings() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {"#": ("number",)}
    for kind in _KINDS:
        for word in words_for(kind):
            key = " ".join(re.findall(r"[^\W_]++", word))
            found[key] = (*found.get(key, ()), _SAME_AS.get(kind, kind))
    return found


def _first_rows(rows: Iterable[list[str]]) -> list[list[str]]:
    """Up to one without a digit, which may be the real row of names."""
    above_a_header = takewhile(lambda row: not _is_a_header(row[0]), rows)
    full = [row for row in above_a_header if count_filled(row) > 1]
    return list(takewhile(lambda row: re.search("[0-9]", "".join(row)), full)) or full[:1]


def _is_a_header(cell: str) -> bool:
    key, _, value = cell.partition(":")
    return bool(value.strip() and key_for_word(key))


def _kind_of(name: str, beneath: str) -> str:
    if meanings := meanings_of(name):
        is_a_site = meanings[-1] == "site" and beneath[:1].isalpha()
        is_a_move = meanings[-1] == "move" and _is_a_move(beneath)
        return meanings[-1 if is_a_site or is_a_move else 0]
    if is_a_total(name):
        return "total"
    # "Game 2", "Würmer 1" or a date: the columns repeat, as in no shape but that of turns.
    if numbered := re.fullmatch(r"(\D*+)([0-9][^a-z]*+)", name.strip().lower()):
        meanings = meanings_of(numbered[1])
        if meanings[-1:] in (("move",), ("dice",)) and len(numbered[2]) < 3:
            return meanings[-1]
        is_a_name = re.search(r"\w", numbered[1]) and set(meanings) <= {"name", "players"}
        return "" if is_a_name else "numbered"
    is_compound = any({"place", "tile", "worms"} & set(meanings_of(w)) for w in name.split()[:9])
    return "compound" if is_compound else ""


def _is_a_move(cell: str) -> bool:
    if score := SCORE.fullmatch(cell):
        return int(score[2]) >= _LOWEST_TILE
    said = what_is_said(cell, ())
    return is_move(cell) or bool(said and said.verb)


def _named_shape(kinds: list[str], beneath: list[str], *, has_players: bool) -> Shape | None:
    has = set(kinds).difference(OTHER_KINDS)
    has_names = bool(has & {"name", "players", "first name"})
    worms = next((kind for kind in ("worms", "scores") if kind in has), None)
    if "move" in has or (has & {"tile", "dice"} and (not worms or "turn" in has)):
        return Shape.TURNS if len(has) > 1 and (has_names or has_players) else None
    is_of_games = "numbered" in kinds or has & {"game", "date", "round", "table", "period"}
    is_summed = "tally" in has or ("total" in has and not worms and "" not in kinds)
    if has_names and is_summed and not is_of_games:
        return Shape.STANDINGS
    if not worms or "numbered" in kinds or kinds.count("worms") > 1:
        return None
    scores = beneath[kinds.index(worms)]
    is_a_list = len(parse_named_scores(scores)) > 1 or (
        "players" in has and is_list_of_numbers(scores)
    )
    if is_a_list and not SCORE.fullmatch(scores):
        return Shape.LISTS
    is_repeated = kinds.count("name") > 1 or kinds.count("players") > 1
    return Shape.ROW_FOR_A_PLAYER if has_names and not is_repeated else None


def _other_shape(
    names: Sequence[str], kinds: list[str], beneath: list[str], first_row: list[str]
) -> Shape | None:
    own = [n for n, name in enumerate(names) if name.strip() and kinds[n] in OTHER_KINDS]
    scored = sum(bool(re.fullmatch(r"-?[0-9]{1,3}(?:[.,]0++)?|[-\u2013]", beneath[n])) for n in own)
    known = count_filled(names) - len(own)
    movers = [beneath[n] for n, kind in enumerate(kinds) if kind in ("name", "players")]
    if movers and known == 1:  # Unless only scores follow, it is the header of a game in text.
        others = [cell.strip() for cell in first_row if cell.strip()][1:]
        if scored < 2 or not all(SCORE.fullmatch(cell) or DASH.fullmatch(cell) for cell in others):
            return None
    if len(own) > 1 and scored > (0 if known else 1):
        is_unfit = {"numbered", "compound", "place", "tile", "worms", "scores"} & set(kinds)
        is_turned = any(not re.search("[0-9]", cell) for cell in movers)
        return Shape.NONE if is_unfit or is_turned else Shape.COLUMN_FOR_A_PLAYER
    has_data = any(SCORE.fullmatch(cell) or is_move(cell) for cell in beneath)
    return Shape.NONE if known > 1 and has_data else None

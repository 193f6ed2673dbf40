"""The words that people use in tables, in every language, and what a column's name means.

Each entry is a list with commas between its items. A translation gives as many as it likes.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ..._core.words.language import LANGUAGES, Phrase
from ..._core.words.vocabulary import plain, words_for
from .._record import USUAL_TAGS

# The keys are the kinds of column. A word that is listed twice has the first meaning, unless the
# cells below it show the other.
_COLUMN_WORDS = {
    "game": Phrase("game, match"),
    "table": Phrase("table, group"),
    "number": Phrase("no, nr, number, id, index"),
    "name": Phrase("name, names, player, surname, last name, player name, who, member, person"),
    "first name": Phrase("first name, given name"),
    "worms": Phrase("worms, worm count"),
    "scores": Phrase("points, pts, scores, result, results"),
    "place": Phrase("place, rank, position, pos, placing, ranking"),
    "tile": Phrase("tile, tiles, highest tile, top tile, best tile"),
    "how": Phrase("how, how it ended"),
    "turn": Phrase("turn, turns"),
    "dice": Phrase("dice, throw, throws"),
    "comment": Phrase("comment, comments, note, notes, remark, remarks"),
    "start": Phrase("start position, starting position"),
    "total": Phrase(
        "total, totals, sum, grand total, subtotal, average, mean, avg, median, overall,"
        " cumulative, running total, highest, lowest, maximum, minimum, top score, high score,"
        " check, checksum, standings, leaderboard, league table"
    ),
    "tally": Phrase("games, games played, played, wins, games won, losses, win rate"),
    "period": Phrase("day, week, wk, month, year, season, evening, night, session, matchday"),
    "other": Phrase(
        "seat, victim, returned, flipped, seed, time, duration, minutes, mins, timestamp, length,"
        " age, difference, diff, margin, gap, left over, remaining, kitty, fee, subs, stake, paid,"
        " cash, beer, beers, drinks, steals, busts, host, location, venue, where, weather,"
        " occasion, rating, spread, no. of players"
    ),
    # These may be someone's name, so the reader asks.
    "unsure": Phrase(
        "min, best, top, all, start, starter, bonus, penalty, lead, streak, stars, level, elo, pot,"
        " jackpot, handicap, stolen, attendance, snacks, pizza, coffee, wine, carried over,"
        " bust, grill, turned over, face down, them"
    ),
    "winner": Phrase("won, win"),
    "loser": Phrase("loser, runner-up, opponent"),
}
_MOVE_WORDS = Phrase("move, moves, ending, endings, action, actions, step, steps, result, results")
_CELL_WORDS = {
    "yes": Phrase("yes, y, true, x, 1, *, ✓, ✔"),
    "no": Phrase("no, n, false, 0, lost, loss"),
    "draw": Phrase("draw, tie, tied, both, shared"),
    "absent": Phrase(
        "x, n/a, na, abs, absent, away, ill, sick, dnp, did not play, holiday, excused"
    ),
    "this game": Phrase("Pickomino"),
    "guest": Phrase("guest, guests, visitor, visitors"),
    "ditto": Phrase("ditto"),
    "same game": Phrase("ditto, same, again, rematch, return match, decider, final, semi-final"),
    "month": Phrase(
        "January, February, March, April, May, June, July, August, September, October, November,"
        " December, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec"
    ),
    "weekday": Phrase(
        "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, Mon, Tue, Tues, Wed, Thu,"
        " Thur, Thurs, Fri, Sat, Sun"
    ),
    "score": Phrase(
        "nil, zero, none, nought, one, two, three, four, five, six, seven, eight, nine"
    ),
    "filler": Phrase("of, the, per, for"),
}
# The text form shares these kinds with tables, and the core lists their words.
_KINDS_IN_TEXT = ("scores", "players", "winner", "rules", *USUAL_TAGS)
_SYMBOLS = {"#": "number", "∑": "total", "€": "other", "£": "other", "$": "other", "%": "other"}

KINDS = frozenset([*_COLUMN_WORDS, *_KINDS_IN_TEXT, "move"]) - {"unsure"}
LABEL_KINDS = ("game", "date", "table", "round", "period", "number")
"""The kinds of column that tell one game from another."""
NAME_KINDS = ("name", "players", "first name")
SCORE_KINDS = ("worms", "scores")

_LONGEST_NAME = 100
_WORD = re.compile(r"[0-9]++(?:st|nd|rd|th|ste|de|er|re|ere|eme|e)?\b|[0-9]++|[^\W\d_]++|[#∑€£$%]")
_IN_BRACKETS = re.compile(r"(?<=.)\([^()]*+\)")
_ENDINGS = ("s", "n", "e", "en", "es", "er")
_LETTERS_AS_NUMBERS = {
    letters: number
    for series in ("ABCDEFG", ["I", "II", "III", "IV", "V", "VI", "VII"])
    for number, letters in enumerate(series, start=1)
}
_SHORTEST_STEM, _SHORTEST_PART = 4, 5


class NameParts(NamedTuple):
    """A name such as "Ann total" or "Score 2", taken apart."""

    kinds: frozenset[str]
    """The meanings of its known words."""
    rest: str
    """Its other words, as they are spelled."""
    number: int | None


@lru_cache(maxsize=2**12)
def words_in(text: str) -> tuple[str, ...]:
    """Split a name into plain words, so that `GameID`, `game_id` and `Game ID` give the same."""
    return tuple(_WORD.findall(plain(_with_spaces(text))))


@lru_cache(maxsize=2**12)
def meanings_of(name: str) -> tuple[str, ...]:
    """Return what a column with this header may hold, such as `("worms",)`, the likeliest first.

    It is empty for an unknown header. A remark in brackets is ignored, as is a last word like "no".
    """
    words, meanings = words_in(_IN_BRACKETS.sub("", name[:_LONGEST_NAME])), _meanings()
    if words not in meanings and len(words) > 1 and "number" in meanings.get(words[-1:], ()):
        words = words[:-1]
    return meanings.get(words, ())


@lru_cache(maxsize=2**12)
def parts_of(name: str) -> NameParts:
    """Split a header like "Ann total 2" into the meanings of known words, the rest and a number."""
    kinds: set[str] = set()
    rest, number = [], None
    spellings = re.findall(r"[^\s_:()\[\]]++", _with_spaces(name))
    if len(spellings) == 2 and meanings_of(spellings[0]) and spellings[1] in _LETTERS_AS_NUMBERS:
        number = _LETTERS_AS_NUMBERS[spellings.pop()]
    for spelled in spellings:
        words = words_in(spelled)
        digits = [word for word in words if word[0].isdigit()]
        letters = tuple(word for word in words if not word[0].isdigit())
        if digits:
            number = int(re.sub("[a-z]", "", digits[-1]))
        # A single letter is more likely an initial than a word.
        if letters in _meanings() and not (len(spelled.strip(".")) == 1 and spelled[0].isalpha()):
            kinds.add(_meanings()[letters][0])
        elif letters and not is_word_for("filler", spelled):
            rest.append(spelled.strip("0123456789") if digits else spelled)
    return NameParts(frozenset(kinds), " ".join(rest), number)


@lru_cache(maxsize=2**12)
def is_near_a_known_word(name: str) -> bool:
    """Return whether a header resembles a known word for a column, such as "Round".

    It does if it contains that word, its plural or a compound, or is any abbreviation with a dot.
    """
    kinds, rest, number = parts_of(name)
    if kinds:
        return not (kinds <= {*NAME_KINDS} and number is not None and not rest)  # Not "Player 1".
    is_an_abbreviation = re.fullmatch(r"[^\W\d]{3,}\.", name)
    return bool(is_an_abbreviation) or any(
        _near_pattern().fullmatch(word) for word in words_in(name)
    )


def is_a_known_name(cell: str) -> bool:
    """Return whether the cell is a known name of a column, and is not also likely as data."""
    return meanings_of(cell) not in ((), ("unsure",))


@cache
def column_words(kind: str) -> tuple[str, ...]:
    """Return the normalised headers, in all languages, for a kind of column such as "worms"."""
    own = _listed_in(_COLUMN_WORDS[kind]) if kind in _COLUMN_WORDS else words_for(kind)
    return tuple(map(plain, own))


def is_word_for(meaning: str, text: str) -> bool:
    """Return whether a cell is one of the words listed for this meaning, such as "absent"."""
    return plain(text[:_LONGEST_NAME]).strip(" .!") in _cell_words(meaning)


def names_this_game(text: str) -> bool:
    """Return whether the text contains the name of Pickomino in any supported language."""
    words = words_in(text)
    return not _cell_words("this game").isdisjoint([*words, "".join(words)])


def nearly_names_this_game(text: str) -> bool:
    """Return whether the text looks like a misspelling of this game's name."""
    import difflib  # It is slow to import, and few tables need it.

    spelling = "".join(words_in(text))
    return bool(difflib.get_close_matches(spelling, _cell_words("this game"), cutoff=0.8))


def _with_spaces(text: str) -> str:
    """Put a space before each capital that follows a small letter."""
    return re.sub(r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])", " ", text[:_LONGEST_NAME])


def _listed_in(entry: Phrase) -> list[str]:
    """Return the items of a comma-separated phrase, from all of its translations."""
    return [word.strip() for language in LANGUAGES for word in entry.say(language).split(",")]


@cache
def _cell_words(meaning: str) -> frozenset[str]:
    """Return the normalised words, in all languages, for a meaning such as "absent" or "month"."""
    return frozenset(plain(word).strip(".") for word in _listed_in(_CELL_WORDS[meaning]))


@cache
def _meanings() -> dict[tuple[str, ...], tuple[str, ...]]:
    """Map the words of each known header to what its column may hold, such as `("worms",)`."""
    entries = [(kind, _listed_in(entry)) for kind, entry in _COLUMN_WORDS.items()]
    entries += [(kind, list(words_for(kind))) for kind in _KINDS_IN_TEXT]
    entries += [("move", _listed_in(_MOVE_WORDS))]
    entries += [(kind, [symbol]) for symbol, kind in _SYMBOLS.items()]
    meanings: dict[tuple[str, ...], tuple[str, ...]] = {}
    for kind, names in entries:
        for words in map(words_in, names):
            meanings[words] = (*meanings.get(words, ()), kind)
    return meanings


@cache
def _near_pattern() -> re.Pattern[str]:
    """Return a pattern that matches plurals and compounds of the known words for columns."""
    known = [
        words[0] for words, kinds in _meanings().items() if len(words) == 1 and kinds != ("unsure",)
    ]
    stems = "|".join(word for word in known if len(word) >= _SHORTEST_STEM)
    parts = "|".join(word for word in known if len(word) >= _SHORTEST_PART)
    return re.compile(rf"(?:{stems})(?:{'|'.join(_ENDINGS)})|(?:{parts}).{{3,}}|.{{3,}}(?:{parts})")

"""Reading lists of scores and of names, as result lines and the cells of a table give them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product

from ..._core.support.arguments import shown
from ..._core.table import MAX_PLAYERS
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import plain, words_for
from .quoting import NAME, QUOTED, comparable_name, is_among, name_from_match, unquoted

# A dash is a sign where it touches its number, and nothing on its other side.
_SCORE = r"(?:(?<![\w)])[-\u2013]|\u2212)?[0-9]{1,4}\b"
_NUMBERS = re.compile(rf"{_SCORE}(?:[\s,;:/\u2013-]+?{_SCORE})++")
_WORD = r"(?![0-9]++\b)[^\s,;:=()/\u2013\u2212-](?:[^\s,;:=()/\u2013\u2212-]|-(?![0-9]))*+"
_SCORE_AFTER_A_NAME = rf"[\s:=(,;\u2013-]+?(?P<score>{_SCORE})(?![.,][0-9]++\s*+(?:[,;]|$))"
_SCORE_AFTER_A_KNOWN_NAME = re.compile(rf'"?{_SCORE_AFTER_A_NAME}')
_ANY_NAME_AND_SCORE = re.compile(
    rf"(?:(?P<quoted>{QUOTED})|(?P<bare>{_WORD}(?:\s++{_WORD})*+)){_SCORE_AFTER_A_NAME}"
)
_FILLER = re.compile(r"[\s,;:/&.!)\u2013-]*+((?:[\w\u0300-\u036f]++(?![\s:=(]++[0-9]))?)")
_EACH_SCORE_ONCE = Phrase("give each player's score once, as in 'scores: Ann 4, Bob 3'")


def is_list_of_numbers(text: str) -> bool:
    """Return whether a text is two or more scores without names, as in "8, 5" or "4-3"."""
    return bool(_NUMBERS.fullmatch(text.rstrip(".,; \t")))


def parse_named_scores(
    text: str, names: tuple[str, ...] = (), *, most: int = MAX_PLAYERS + 1
) -> list[tuple[str, int]]:
    """Return the (name, score) pairs in a list such as "Ann 8, Bob 5 worms".

    Return an empty list for other text, or for more than `most` pairs. A name may end in a number,
    or hold a comma, only in quotes or if it is among `names`. If `names` are given, all names come
    back normalised in letter case, spacing and apostrophes.
    """
    text = comparable_name(text) if names else text
    known = sorted(filter(None, map(comparable_name, names)), key=len, reverse=True)
    found: list[tuple[str, int]] = []
    index = len(text) - len(text.lstrip("- "))
    while index < len(text):
        item = _match_name_and_score(text, index, known)
        if not item or len(found) == most:
            return []
        name, score = item
        found.append((name, _parse_score(score["score"])))
        index = _skip_fillers(text, score.end())
    return found


def scores_by_seat(text: str, names: tuple[str, ...]) -> list[int]:
    """Return each seat's score from a list of numbers, or of names and numbers in any order.

    Raise `ParseError` unless it gives each of these players exactly one score.
    """
    if is_list_of_numbers(text):
        stated = dict(enumerate(map(_parse_score, re.findall(_SCORE, text))))
    else:
        scores = parse_named_scores(text, names)
        stated = {_seat_of(name, text, names): score for name, score in scores}
        if len(stated) < len(scores) or not scores:
            raise ParseError(_EACH_SCORE_ONCE)
    if missing := [shown(name) for seat, name in enumerate(names) if seat not in stated]:
        raise ParseError(
            Phrase("there is no score for {names}: {cause}", names=missing, cause=_EACH_SCORE_ONCE)
        )
    if len(stated) > len(names):
        raise ParseError(_EACH_SCORE_ONCE)
    return [stated[seat] for seat in range(len(names))]


def seats_named_in(text: str, names: Sequence[str]) -> tuple[int, ...]:
    """Return the seats, in rising order, of the players that a text such as "Ann and Bob" names.

    Raise `ParseError` if it names nobody, or someone who does not play.
    """
    with suppress(ParseError):
        exact = {name_from_match(found) for found in re.finditer(rf"(?x)(?:^|,){NAME}", text)}
        if exact <= set(names):
            return tuple(sorted(map(names.index, exact)))
    rest, seats = comparable_name(text), []
    for name in sorted(names, key=len, reverse=True):
        rest, count = re.subn(
            rf"(?<!\w){re.escape(comparable_name(name))}(?!\w)", " ", rest, count=1
        )
        if count:
            seats.append(names.index(name))
    if stranger := rest[_skip_fillers(rest.replace('"', " "), 0) :].strip(' .!"'):
        raise _unknown_player_error(stranger, text, names)
    if not seats:
        raise ParseError(Phrase("name the player, as in 'Winner: Ann' or 'Bob resigns'"))
    return tuple(sorted(seats))


def _match_name_and_score(
    text: str, index: int, known: Sequence[str]
) -> tuple[str, re.Match[str]] | None:
    """Return the name that starts at the index and the match of its score, or `None`.

    The known names are tried first, in their order.
    """
    starts = (index + 1, index) if text[index] == '"' else (index,)
    for start, name in product(starts, known):
        if text.startswith(name, start):
            score = _SCORE_AFTER_A_KNOWN_NAME.match(text, start + len(name))
            if score:
                return name, score
    item = _ANY_NAME_AND_SCORE.match(text, index)
    if not item:
        return None
    if item["bare"]:
        return " ".join(item["bare"].split()), item
    try:
        return unquoted(item["quoted"]), item
    except ParseError:  # A faulty escape makes it a name that nobody has.
        return item["quoted"][1:-1], item


def _skip_fillers(text: str, index: int) -> int:
    """Return the index after the punctuation, and words such as "worms", that start here."""
    while True:
        word = _FILLER.match(text, index)
        assert word  # It may be empty.
        if plain(word[1]) not in _filler_words():
            return word.start(1)
        index = word.end()


@cache
def _filler_words() -> frozenset[str]:
    """Return the words for "worm" and "and" in all languages."""
    return frozenset(words_for("worm") + words_for("and"))


def _seat_of(name: str, text: str, names: tuple[str, ...]) -> int:
    """Return the seat of a name that was found in the text, and refuse one that is no player's."""
    if not is_among(name, names):
        raise _unknown_player_error(name, text, names)
    return list(map(comparable_name, names)).index(comparable_name(name))


def _unknown_player_error(word: str, text: str, names: Sequence[str]) -> ParseError:
    """Return the error for a name that is no player's, quoting it as the text spells it."""
    as_typed = re.search(re.escape(word), text, re.IGNORECASE)
    name, players = shown(as_typed[0] if as_typed else word), list(map(shown, names))
    return ParseError(
        Phrase("{name} is not among the players, who are {players}", name=name, players=players)
    )


def _parse_score(score: str) -> int:
    """Return a score as a number. Any kind of dash before it is a minus."""
    return int(score) if score[0].isdigit() else -int(score[1:])

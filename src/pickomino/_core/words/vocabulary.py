"""The words that people type, in every language, and what a sentence of them says.

Each `Phrase` here is a list of words with commas between them. A translation may give any number of
words.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ..answer_checks import MAX_RETHROWS
from ..values.actions import rethrow_label
from ..values.events import BUST_CAUSES, uses_a_rethrow
from .language import LANGUAGES, Phrase

_VERBS = {
    "roll": Phrase("roll, rolls, rolled, throw, throws, threw, reroll, rethrow"),
    "keep": Phrase("keep, keeps, kept"),
    "take": Phrase("take, takes, took"),
    "steal": Phrase("steal, steals, stole"),
    "bust": Phrase("bust, busts, busted"),
    "stop": Phrase("stop, stops"),
    "resign": Phrase("resign, resigns, resigned"),
}
_RETHROW_WORDS = Phrase("re-throw, re-throws, re-roll, re-rolls")
_IN_MOVES = _VERBS | {"worm": Phrase("worm, worms"), "filler": Phrase("the, tile, from, dice")}
_ON_SHEETS = {
    "players": Phrase("players"),
    "rules": Phrase("rules"),
    "title": Phrase("title"),
    "event": Phrase("event"),
    "site": Phrase("site"),
    "date": Phrase("date"),
    "round": Phrase("round"),
    "scores": Phrase("final score, score"),
    "winner": Phrase("winner, winners, won by"),
    "and": Phrase("and"),
}

LONGEST_SENTENCE = 500
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\w+|[^\s.,:;!\"'\u2018-\u201e«»]")
_VALUE = re.compile("[0-9w]+")

_Words = tuple[str, ...]


class Said(NamedTuple):
    """The verb, the value and the players that a sentence names, whatever the position."""

    verb: str
    """A key of `_VERBS`, or "" for none."""
    value: str = ""
    """A tile or dice."""
    mover: str | None = None
    victim: str | None = None


def plain(text: str) -> str:
    """Return the text in lower case and without accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


@cache
def words_for(meaning: str) -> tuple[str, ...]:
    """Return every language's words for a keyword of moves or score sheets, such as "take".

    They are in lower case and without accents, and the longest come first.
    """
    entry = (_IN_MOVES | _ON_SHEETS)[meaning]
    words = {plain(word).strip() for tag in LANGUAGES for word in entry.say(tag).split(",")}
    return tuple(sorted(words, key=lambda word: (-len(word), word)))


@lru_cache(maxsize=2**10)
def what_is_said(text: str, names: tuple[str, ...]) -> Said | None:
    """Return the verb, value and players' names in a sentence about a move.

    Return None if a word is unknown, if languages are mixed, or if it tells of several moves.
    """
    if len(text) > LONGEST_SENTENCE:
        return None
    words = split_into_words(text)
    readings = (said_in_language(words, names, language) for language in LANGUAGES)
    return next((said for said in readings if said is not None), None)


def said_in_language(words: _Words, names: tuple[str, ...], language: str) -> Said | None:
    """Parse the words of a move in one language into its verb, tile or dice, mover and victim.

    `names` are the players' names. Return None if a word is unknown, or if there are several verbs,
    movers or victims.
    """
    parts = _classify_words(words, _names_and_move_words(names, language))
    if parts is None:
        return None
    kinds = [kind for kind, _ in parts]
    verbs = {kind for kind in kinds if kind in _VERBS}
    value = " ".join(word for kind, word in parts if kind == "value")
    # The mover's name stands before the verb, and a victim's after it.
    middle = next((index for index, kind in enumerate(kinds) if kind != "name"), len(parts))
    movers = [word for _, word in parts[:middle]]
    victims = [word for kind, word in parts[middle:] if kind == "name"]
    if verbs == {"take", "steal"} or (verbs == {"take"} and victims):  # Dutch "pakt 24 af".
        verbs = {"steal"}
    if verbs != {"steal"}:
        movers, victims = movers + victims, []
    if max(len(verbs), len(movers), len(victims)) > 1:
        return None
    return Said("".join(verbs), value, next(iter(movers), None), next(iter(victims), None))


def mistyped_verb(text: str) -> str | None:
    """Return the move's verb, such as "steal", that a word of the text misspells, or None."""
    import difflib  # Only errors need it.

    every_form = [word for verb in _VERBS for word in words_for(verb)]
    for word in split_into_words(text[:LONGEST_SENTENCE]):
        if _is_move_word(word):
            continue
        for verbs in (_VERBS, every_form):  # The plain English verbs are the better suggestion.
            alike = [verb for verb in verbs if verb[0] == word[0]]
            if close := difflib.get_close_matches(word, alike, n=1, cutoff=0.75):
                return close[0]
    return None


def _is_move_word(word: str) -> bool:
    return any((word,) in _move_words(language) for language in LANGUAGES)


def _classify_words(
    words: _Words, known: dict[_Words, tuple[str, str]]
) -> list[tuple[str, str]] | None:
    """Label the words of a typed move, and return pairs such as `("take", "")`, `("value", "24")`.

    `known` maps runs of words to such pairs, for verbs, players' names and filler words. Fillers
    are left out. Return None if a word is neither in `known` nor a tile or dice.
    """
    parts = []
    while words:
        start = next((words[:n] for n in range(len(words), 0, -1) if words[:n] in known), ())
        kind, word = known.get(start, ("value", words[0]))
        if kind == "worm":
            kind, word = "value", "w"
        if kind == "value" and not _VALUE.fullmatch(word):
            return None
        if kind != "filler":
            parts.append((kind, word))
        words = words[len(start) or 1 :]
    return parts


@lru_cache(maxsize=2**6)
def _names_and_move_words(names: tuple[str, ...], language: str) -> dict[_Words, tuple[str, str]]:
    """Return a table for parsing typed moves, from runs of words to what they stand for.

    A player's name maps to `("name", name)`, and a word of the language to a pair such as `("take",
    "")`. A name is left out if it could be taken for a tile, dice, a word of a move or another
    player's name.
    """
    spelled = [split_into_words(name) for name in names]
    players = {
        words: ("name", name)
        for name, words in zip(names, spelled, strict=True)
        if spelled.count(words) == 1 and not are_values(words)
    }
    return players | _move_words(language)


@cache
def _move_words(language: str) -> dict[_Words, tuple[str, str]]:
    """Map each run of words that moves are typed with in the language to `(meaning, "")`.

    The meaning is an English verb such as "take", or "worm", or "filler" for a word to skip.
    """
    words = [
        (word, kind) for kind in _IN_MOVES for word in _IN_MOVES[kind].say(language).split(",")
    ]
    words += [(cause.say(language), "bust") for cause in BUST_CAUSES.values()]
    rethrows = [uses_a_rethrow(""), *map(rethrow_label, range(1, MAX_RETHROWS + 1))]
    words += [(phrase.say(language), "roll") for phrase in rethrows]
    words += [(word, "roll") for word in _RETHROW_WORDS.say(language).split(",")]
    return {split_into_words(word): (kind, "") for word, kind in words}


def split_into_words(text: str) -> _Words:
    """Split the text into plain words and symbols, and drop its punctuation."""
    return tuple(_WORD.findall(plain(text)))


def are_values(words: Iterable[str]) -> bool:
    """Return whether every word could be a tile or dice."""
    return all(_VALUE.fullmatch(word) for word in words)

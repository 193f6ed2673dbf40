"""Reading a keep that counts its dice, such as "keep one 5" or "zwei Würmer behalten"."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from .language import LANGUAGES, Phrase
from .vocabulary import (
    LONGEST_SENTENCE,
    Said,
    are_values,
    plain,
    said_in_language,
    split_into_words,
)

# In these two lists, commas part the numbers and a slash parts the words for one number.
_NUMBERS = Phrase(
    "one/a, two/both, three, four, five, six, seven, eight, nine, ten, eleven, twelve"
)
_FACES = Phrase("ones, twos, threes, fours, fives, worm/worms")
_FILLERS = Phrase("I, only, just, single, of, the")

_SYMBOLS = "12345w"
_PLURAL_ENDING = re.compile(r"\b([1-5w])['\u2019-]?(?:s|e[nr]|ern)\b")
_TIMES = re.compile(r"\b([0-9]{1,2}) ?[x\u00d7] ?([1-5w])\b")
_NAMED_FACE = "face_"  # Marks a face that is named as such, so that a digit before it is a count.


class CountedKeep(NamedTuple):
    """A keep as `what_is_said` would give it, and how many dice the words ask to keep."""

    said: Said
    how_many: int | None
    """None for words such as "keep the 5s", which mean all the dice of the face."""


@lru_cache(maxsize=2**10)
def read_counted_keep(text: str, names: tuple[str, ...]) -> CountedKeep | None:
    """Parse text such as "keep two fives" in any language, and return the keep and its count.

    The count is None if only a face is named. Return None if the text is no such keep. `names` are
    the players' names, which the text may include.
    """
    if len(text) > LONGEST_SENTENCE:
        return None
    text = _TIMES.sub(rf"\1 {_NAMED_FACE}\2", plain(text))
    words = split_into_words(_PLURAL_ENDING.sub(rf"{_NAMED_FACE}\1", text))
    for language in LANGUAGES:
        if found := _read_in(language, words, names):
            return found
    return None


def _read_in(language: str, words: tuple[str, ...], names: tuple[str, ...]) -> CountedKeep | None:
    """Parse words such as "keep two fives" in one language, and return the keep and its count.

    Return None if they are no such keep. `names` are the players' names, which the words may
    include.
    """
    numbers, faces, fillers = _word_lists(language)
    in_names = _positions_of_names(words, names)
    numerals, others = [], []
    for position, word in enumerate(words):
        if position in in_names:
            others.append(word)
        elif word in numbers or word in faces or word.isdigit() or word == "w":
            numerals.append(word)
        elif word not in fillers:
            others.append(word)
    match numerals:
        case [face] if face in faces:
            count, symbol = None, faces[face]
        case [number, face] if number in numbers:
            count, symbol = numbers[number], faces.get(face, str(numbers.get(face, face)))
        case [number, face] if number.isascii() and number.isdigit() and face in faces:
            count, symbol = int(number), faces[face]
        case _:
            return None
    said = said_in_language((*others, symbol), names, language)
    if said is None or said.verb not in ("keep", "") or said.value not in tuple(_SYMBOLS):
        return None
    return CountedKeep(said._replace(verb="keep"), count)


def _positions_of_names(words: tuple[str, ...], names: tuple[str, ...]) -> set[int]:
    """Return the positions of the words that spell a player's name, such as "A" or "Player 1"."""
    positions: set[int] = set()
    for name in map(split_into_words, names):
        for start in range(len(words)):
            if words[start : start + len(name)] == name and not are_values(name):
                positions.update(range(start, start + len(name)))
    return positions


@cache
def _word_lists(language: str) -> tuple[dict[str, int], dict[str, str], set[str]]:
    """Return a language's words for numbers, its words for faces, and its words to skip."""
    numbers = _numbered_words(_NUMBERS.say(language))
    faces = {word: _SYMBOLS[n - 1] for word, n in _numbered_words(_FACES.say(language)).items()}
    faces |= {_NAMED_FACE + symbol: symbol for symbol in _SYMBOLS}
    return numbers, faces, set(split_into_words(_FILLERS.say(language)))


def _numbered_words(entries: str) -> dict[str, int]:
    """Map each word in a list such as "one/a, two" to the position of its entry, from 1."""
    return {
        plain(word).strip(): number
        for number, entry in enumerate(entries.split(","), start=1)
        for word in entry.split("/")
    }

"""Sentences in English, and their translations from the gettext catalogues."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations

LANGUAGES = ("en", "de", "nl", "fr")

_LETTERS = re.compile("[a-z]*")


def to_language(tag: str) -> str:
    """Return the language that a tag such as `de-AT` or `nl_BE` means, or "en" if it is unknown."""
    if not isinstance(tag, str):
        raise TypeError(f"the language must be a str, not {type(tag).__name__}")
    if tag in LANGUAGES:
        return tag
    letters = _LETTERS.match(tag.strip().lower())
    return letters[0] if letters and letters[0] in LANGUAGES else "en"


class Phrase:
    """English words with named gaps, which can be said in any language.

    The catalogues are made from the calls to this class and `Counted`, so pass them literals.
    """

    def __init__(self, english: str, /, **values: object) -> None:
        self.english = english
        self.values: Mapping[str, object] = values

    def say(self, language: str = "en") -> str:
        """Return this phrase translated into the language, with its `{placeholders}` filled in."""
        return self._say_with(_catalogue(to_language(language)))

    def __str__(self) -> str:
        return self.say()

    def _say_with(self, catalogue: NullTranslations) -> str:
        """Return this phrase translated by `catalogue`, with its `{placeholders}` filled in."""
        values = dict(self.values)
        for name, value in values.items():
            if isinstance(value, (Phrase, list)):
                values[name] = _gap_text(value, catalogue)
        return self._template(catalogue).format_map(values)

    def _template(self, catalogue: NullTranslations) -> str:
        """Return this phrase translated by `catalogue`, with its `{placeholders}` unfilled."""
        return catalogue.gettext(self.english)


class Counted(Phrase):
    """A phrase whose first value is a number, which chooses among the plural forms."""

    def __init__(self, singular: str, plural: str, /, **values: object) -> None:
        super().__init__(singular, **values)
        self.plural = plural

    def _template(self, catalogue: NullTranslations) -> str:
        """Return the translated singular or plural, to suit this phrase's first value, unfilled."""
        number = next(iter(self.values.values()))
        return catalogue.ngettext(self.english, self.plural, number)  # type: ignore[arg-type]


class Untranslated(Phrase):
    """An English message for programmers. Other languages only say "this cannot be read"."""

    def _say_with(self, catalogue: NullTranslations) -> str:
        """Return the text as it is in English, or "this cannot be read" in any other language."""
        if isinstance(catalogue, GNUTranslations):
            return Phrase("this cannot be read")._say_with(catalogue)
        return self.english


def _gap_text(value: object, catalogue: NullTranslations) -> object:
    """Prepare a value for a message's `{placeholder}`, translating with `catalogue`.

    A `Phrase` is translated, a list is joined by commas, and anything else is returned as it is.
    """
    if isinstance(value, list):
        return ", ".join(str(_gap_text(item, catalogue)) for item in value)
    return value._say_with(catalogue) if isinstance(value, Phrase) else value


def worms(count: int) -> Phrase:
    """Return the words for so many worms, such as "1 worm" or "3 worms"."""
    return Counted("{count} worm", "{count} worms", count=count)


def listed(words: Sequence[str]) -> Phrase | str:
    """Join the words as in "Ann, Bob and Cy"."""
    *others, last = words
    return Phrase("{others} and {last}", others=", ".join(others), last=last) if others else last


def quoting(words: Phrase, sentence: str | None) -> Phrase:
    """Return the words followed by a house rule's sentence in quotes, if there is a sentence."""
    return Phrase('{words}: "{sentence}"', words=words, sentence=sentence) if sentence else words


@cache
def _catalogue(language: str) -> NullTranslations:
    """Load the language's translations from the package. English has none."""
    if language == "en":
        return NullTranslations()
    from importlib import resources  # Slow to import, and English needs no file.

    file = resources.files("pickomino") / "locale" / language / "LC_MESSAGES" / "pickomino.mo"
    with file.open("rb") as stream:
        return GNUTranslations(stream)

"""Sentences in English, and their translations from the gettext catalogues."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations

LANGUAGES = ("en", "de", "nl", "fr")

_LETTERS = re.compile("[a-z]*")


def to_language(tag: str) -> str:
    """The language that a tag such as `de-AT` or `nl_BE` means; English if it is unknown."""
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
        return self._said(_catalogue(to_language(language)))

    def __str__(self) -> str:
        return self.say()

    def _said(self, catalogue: NullTranslations) -> str:
        values = dict(self.values)
        for name, value in values.items():
            if isinstance(value, (Phrase, list)):
                values[name] = _filling(value, catalogue)
        return self._template(catalogue).format_map(values)

    def _template(self, catalogue: NullTranslations) -> str:
        return catalogue.gettext(self.english)


class Counted(Phrase):
    """A phrase whose first value is a number, which chooses among the plural forms."""

    def __init__(self, singular: str, plural: str, /, **values: object) -> None:
        super().__init__(singular, **values)
        self.plural = plural

    def _template(self, catalogue: NullTranslations) -> str:
        number = next(iter(self.values.values()))
        return catalogue.ngettext(self.english, self.plural, number)  # type: ignore[arg-type]


class Untranslated(Phrase):
    """A technical fault, such as one in JSON. Other languages only say that there is one."""

    def _said(self, catalogue: NullTranslations) -> str:
        if isinstance(catalogue, GNUTranslations):
            return Phrase("this cannot be read")._said(catalogue)
        return self.english


def _filling(value: object, catalogue: NullTranslations) -> object:
    if isinstance(value, list):
        return ", ".join(str(_filling(item, catalogue)) for item in value)
    return value._said(catalogue) if isinstance(value, Phrase) else value


def worms(count: int) -> Phrase:
    return Counted("{count} worm", "{count} worms", count=count)


def listed(words: Sequence[str]) -> Phrase | str:
    """As in "Ann, Bob and Cy"."""
    *others, last = words
    return Phrase("{others} and {last}", others=", ".join(others), last=last) if others else last


def quoting(words: Phrase, sentence: str | None) -> Phrase:
    """Return the words followed by a house rule's sentence in quotes, if there is a sentence."""
    return Phrase('{words}: "{sentence}"', words=words, sentence=sentence) if sentence else words


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    from importlib import resources  # Slow to import, and English needs no file.

    file = resources.files("pickomino") / "locale" / language / "LC_MESSAGES" / "pickomino.mo"
    with file.open("rb") as stream:
        return GNUTranslations(stream)

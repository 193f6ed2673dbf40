"""Checking players' names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from ..values.errors import PickominoError
from ..words.language import Phrase
from .arguments import instance, sequence, shown

MAX_NAME_LENGTH = 100

# This matches the C0 and C1 controls, line separators, the controls that reorder the text after
# them, and lone surrogates, which no file can hold.
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# These draw nothing: the characters that Unicode calls "default ignorable", and the braille blank.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def check_names(names: Iterable[str]) -> None:
    """Refuse names that people could not see or tell apart, and any that a game would refuse.

    A game itself accepts "Bob" beside "bob ". Call this where people type their names, with
    those who are seated so far and the newcomer.

    >>> check_names(["Ann", "Bob", "bob "])
    Traceback (most recent call last):
    pickomino.PickominoError: the names 'Bob' and 'bob ' are too alike to tell apart

    :raises PickominoError: if names differ only by letter case, spacing, invisible characters or
        the way that Unicode spells a letter, or if one has nothing visible.
    """
    seen: dict[str, str] = {}
    for name in map(_to_name, sequence(names, "the names")):
        look = visible_form(name)
        if not look:
            raise PickominoError(f"the name {shown(name)} has no visible character")
        if look in seen:
            raise PickominoError(
                _named_twice(name)
                if seen[look] == name
                else f"the names {shown(seen[look])} and {shown(name)} are too alike to tell apart"
            )
        seen[look] = name


def visible_form(name: str) -> str:
    """Return the name without case, spaces or invisible characters, so that look-alikes match."""
    plain = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name))
    return "".join(unicodedata.normalize("NFKD", plain.casefold()).split())


def to_names(names: Iterable[str] | None, players: int, language: str = "en") -> tuple[str, ...]:
    """Check that there is one distinct name for each seat. `None` gives "Player 1" and so on."""
    if names is None:
        return tuple(Phrase("Player {number}", number=n + 1).say(language) for n in range(players))
    checked = tuple(_to_name(name) for name in sequence(names, "the names"))
    if len(checked) != players:
        raise PickominoError(
            Phrase(
                "{players} players need {players} names, not {given}",
                players=players,
                given=len(checked),
            )
        )
    for name in checked:
        if checked.count(name) > 1:
            raise PickominoError(_named_twice(name))
    return checked


def _named_twice(name: str) -> Phrase:
    """Return the error sentence "two players are named ..." for this name."""
    return Phrase("two players are named {name}", name=shown(name))


def _to_name(name: str) -> str:
    """Return the name as a plain `str`. Refuse one that is blank, too long or holds a control."""
    if not instance(name, str, "a name").strip():
        raise PickominoError(Phrase("a name cannot be blank"))
    if len(name) > MAX_NAME_LENGTH:
        raise PickominoError(
            Phrase(
                "the name {name} is over {most} characters long",
                name=shown(name),
                most=MAX_NAME_LENGTH,
            )
        )
    if CONTROL_CHARACTER.search(name):
        raise PickominoError(Phrase("the name {name} holds a control character", name=shown(name)))
    return str.__str__(name)  # A plain str, whatever subclass came in.

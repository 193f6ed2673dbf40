"""The notes in which house rules remember things."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeAlias

from ..support.arguments import instance, integer, shown, wrong_type
from ..support.immutable import FrozenMap
from .errors import InvalidStateError

_Item: TypeAlias = bool | int | str | None
Notes: TypeAlias = Mapping[str, Any]  # Only the rule that wrote a note knows its type.


class _CheckedNotes(FrozenMap[str, Any]):
    """Notes that `to_notes` has checked, so that the next state need not check them again."""

    __slots__ = ()


NO_NOTES: Notes = _CheckedNotes({})
_MAX_DIGITS = 100  # A record can hold no more.
_TOO_LARGE = 10**_MAX_DIGITS


def to_notes(notes: Notes) -> Notes:
    """Check the notes, and return them as a read-only mapping that is sorted by name."""
    if type(notes) is _CheckedNotes:
        return notes
    checked = {
        str.__str__(instance(name, str, "a note's name")): _to_note(note, name)
        for name, note in instance(notes, Mapping, "the notes").items()
    }
    # They are sorted, so that equal notes are written alike.
    return _CheckedNotes(dict(sorted(checked.items())))


def _to_note(note: object, name: str) -> _Item | tuple[_Item, ...]:
    """Check the value of the note `name`, which is one item or a tuple of items."""
    if isinstance(note, tuple):
        return tuple([_to_item(item, name) for item in note])
    return _to_item(note, name)


def _to_item(item: object, name: str) -> _Item:
    """Return None, a boolean, an integer or text in its plain type, and refuse anything else."""
    if item is None or isinstance(item, bool):
        return item
    if isinstance(item, str):
        return str.__str__(item)  # A plain str, whatever subclass came in.
    try:
        number = integer(item, name)
    except TypeError:
        kinds = "None, a boolean, an integer, text or a tuple of those"
        raise wrong_type(f"the note {shown(name)}", kinds, item) from None
    if abs(number) >= _TOO_LARGE:
        raise InvalidStateError(f"the note {shown(name)} has more than {_MAX_DIGITS} digits")
    return number

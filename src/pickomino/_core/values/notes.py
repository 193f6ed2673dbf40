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
    """Return the named values that house rules store in a state as a sorted, read-only mapping.

    Raise an error unless each name is text, and each value is None, a boolean, an integer, text or
    a tuple of those.
    """
    if type(notes) is _CheckedNotes:
        return notes
    checked = {
        str.__str__(instance(name, str, "a note's name")): _to_note(note, name)
        for name, note in instance(notes, Mapping, "the notes").items()
    }
    # They are sorted, so that equal notes are written alike.
    return _CheckedNotes(dict(sorted(checked.items())))


def _to_note(note: object, name: str) -> _Item | tuple[_Item, ...]:
    """Return a value that a house rule stores in a state under `name`, converted to plain types.

    Raise an error unless it is None, a boolean, an integer, text or a tuple of those.
    """
    if isinstance(note, tuple):
        return tuple([_to_item(item, name) for item in note])
    return _to_item(note, name)


def _to_item(item: object, name: str) -> _Item:
    """Return `item` as a plain None, `bool`, `int` or `str`.

    Any other type, or an integer with too many digits, raises an error that cites `name`, the key
    under which a house rule stores the item in a state's notes.
    """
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

"""Checking that an object, such as a house rule, cannot change and is compared by its contents."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from functools import cached_property
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, NoneType
from typing import Any

import attrs

from .immutable import CopiesAsItself

# These never change, although they are equal only to themselves or have private slots.
_KNOWN_IMMUTABLE = (CopiesAsItself, NoneType, enum.Enum, type, FunctionType, BuiltinFunctionType)


class ComparedByFields:
    """A base class whose instances are equal if their class and their attrs fields are equal.

    It serves the subclasses to which attrs gives no `__eq__` of their own.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _field_values(other) == _field_values(self)

    def __hash__(self) -> int:
        return hash((type(self), *_field_values(self).values()))


def _field_values(value: object) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in _attrs_fields(type(value))}


def _attrs_fields(kind: type) -> tuple[Any, ...]:
    """Return the attrs fields of a class, or none if it is no attrs class."""
    return attrs.fields(kind) if attrs.has(kind) else ()


def reasons_not_immutable(value: object) -> Iterator[str]:
    """Yield a sentence for each way in which the object could change or be compared wrongly.

    Nothing is yielded for a frozen attrs object that holds only immutable values, or for an object
    with no attributes.
    """
    kind = type(value)
    for name in _attributes_outside_attrs(value):
        if name not in _field_values(value):
            yield f"{kind.__name__}.{name} is no field of a frozen attrs class"
    for field in _attrs_fields(kind):
        where = f"{kind.__name__}.{field.name}"
        if not _is_frozen(value, field.name):
            yield f"{where} can change"
        if not field.eq or field.eq_key:
            yield f"{where} is not compared as it is"
        yield from _reasons_content_can_change(getattr(value, field.name), where)


def _attributes_outside_attrs(value: object) -> Iterator[str]:
    """Yield the names in the object's `__dict__`, and the slots that attrs did not make.

    A `cached_property` is left out, since it only follows from the other attributes.
    """
    kind = type(value)
    for name in getattr(value, "__dict__", ()):
        if not isinstance(getattr(kind, name, None), cached_property):
            yield name
    for members in map(vars, kind.__mro__):
        if "__attrs_attrs__" not in members:
            yield from (name for name in members if type(members[name]) is MemberDescriptorType)


def _is_frozen(value: object, name: str) -> bool:
    """Return whether attrs refuses to set this attribute."""
    try:
        setattr(value, name, getattr(value, name))
    except attrs.exceptions.FrozenError:
        return True
    return False


def _reasons_content_can_change(held: object, where: str) -> Iterator[str]:
    """Yield a sentence for each mutable object within `held`, which the field `where` holds."""
    kind = type(held)
    if isinstance(held, _KNOWN_IMMUTABLE):
        return
    if isinstance(held, tuple | frozenset):
        for item in held:
            yield from _reasons_content_can_change(item, where)
    elif attrs.has(kind) or isinstance(held, ComparedByFields):
        yield from reasons_not_immutable(held)
    elif kind.__hash__ in (None, object.__hash__):
        # By Python's custom, only an object that hashes by its contents is sure never to change.
        yield f"{where} holds a {kind.__name__}, which can change"

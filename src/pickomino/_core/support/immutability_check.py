"""Whether an object is a value: it cannot change, and equals no object that holds other things."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from functools import cached_property
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, NoneType
from typing import Any

import attrs

from .immutable import CopiesAsItself

# Known not to change, although they are equal only to themselves or have private slots.
_CONSTANTS = (CopiesAsItself, NoneType, enum.Enum, type, FunctionType, BuiltinFunctionType)


class ComparedByFields:
    """Equal by class and fields, even where attrs gives a subclass no `__eq__` of its own."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _fields_of(other) == _fields_of(self)

    def __hash__(self) -> int:
        return hash((type(self), *_fields_of(self).values()))


def _fields_of(value: object) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in _declared_by(type(value))}


def _declared_by(kind: type) -> tuple[Any, ...]:
    return attrs.fields(kind) if attrs.has(kind) else ()


def flaws(value: object) -> Iterator[str]:
    """Why the object is neither of a frozen attrs class nor without attributes."""
    kind = type(value)
    for name in _attributes_of(value):
        if name not in _fields_of(value):
            yield f"{kind.__name__}.{name} is no field of a frozen attrs class"
    for field in _declared_by(kind):
        where = f"{kind.__name__}.{field.name}"
        if not _is_frozen(value, field.name):
            yield f"{where} can change"
        if not field.eq or field.eq_key:
            yield f"{where} is not compared as it is"
        yield from _flaws_within(getattr(value, field.name), where)


def _attributes_of(value: object) -> Iterator[str]:
    """Those that attrs did not make, and that are not merely worked out from the others."""
    kind = type(value)
    for name in getattr(value, "__dict__", ()):
        if not isinstance(getattr(kind, name, None), cached_property):
            yield name
    for members in map(vars, kind.__mro__):
        if "__attrs_attrs__" not in members:
            yield from (name for name in members if type(members[name]) is MemberDescriptorType)


def _is_frozen(value: object, name: str) -> bool:
    try:
        setattr(value, name, getattr(value, name))
    except attrs.exceptions.FrozenError:
        return True
    return False


def _flaws_within(held: object, where: str) -> Iterator[str]:
    """By Python's custom, what hashes and compares by its contents never changes."""
    kind = type(held)
    if isinstance(held, _CONSTANTS):
        return
    if isinstance(held, tuple | frozenset):
        for item in held:
            yield from _flaws_within(item, where)
    elif attrs.has(kind) or isinstance(held, ComparedByFields):
        yield from flaws(held)
    elif kind.__hash__ in (None, object.__hash__):
        yield f"{where} holds a {kind.__name__}, which can change"

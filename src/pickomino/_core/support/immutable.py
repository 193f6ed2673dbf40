"""Building blocks for values that never change."""

from __future__ import annotations

from collections.abc import ItemsView, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NoReturn, Self, TypeVar

import attrs

_K = TypeVar("_K")
_V = TypeVar("_V")


class CopiesAsItself:
    """A base class for immutable values, for which `copy` and `deepcopy` return the same object."""

    __slots__ = ("__weakref__",)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Opaque:
    """A base class that refuses to set or delete attributes, without being an attrs class.

    msgspec would take an attrs class apart, and drop its private fields.
    """

    __slots__ = ("__weakref__",)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise attrs.exceptions.FrozenInstanceError


def convert_fields(value: Any) -> None:
    """Run the converters of an attrs object's fields, which msgspec skips when it builds one."""
    for field in attrs.fields(type(value)):
        if field.converter:
            object.__setattr__(value, field.name, field.converter(getattr(value, field.name)))


class FrozenMap(Opaque, Mapping[_K, _V]):
    """A read-only mapping that can be hashed and pickled."""

    __slots__ = ("_view",)

    _view: Mapping[_K, _V]

    def __init__(self, items: Mapping[_K, _V]) -> None:
        object.__setattr__(self, "_view", MappingProxyType(dict(items)))

    def __getitem__(self, key: _K) -> _V:
        return self._view[key]

    def __iter__(self) -> Iterator[_K]:
        return iter(self._view)

    def __len__(self) -> int:
        return len(self._view)

    def items(self) -> ItemsView[_K, _V]:
        return self._view.items()  # Several times faster than the one that Mapping derives.

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrozenMap):  # The states of a game share their maps.
            return self is other or self._view == other._view
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._view.items()))

    def __repr__(self) -> str:
        return repr(dict(self._view))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (dict(self._view),)

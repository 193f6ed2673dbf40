"""What is known about an option, from its one declaration as a field of `Rules`."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

import attrs


class Option(NamedTuple):
    id: str | None
    """By which the manual and rulings cite it."""
    default: Any
    values: tuple[Any, ...]
    """Empty where there are too many to list."""
    since: int
    """The first version of the records that has the option."""
    newer_values: Mapping[str, int]
    """The first version of each value that came later."""

    def version_for(self, value: Any) -> int:
        """The first version that can hold the value. Every version implies the default."""
        return 1 if value == self.default else self.newer_values.get(value, self.since)

    def latest_version(self) -> int:
        return max([self.since, *self.newer_values.values()])


def option(
    id: str | None, *, since: int, newer_values: Mapping[str, int] | None = None
) -> dict[str, Any]:
    """A field's metadata: all that its type and default do not say."""
    return {"id": id, "since": since, "newer_values": newer_values or {}}


def options_of(kind: type[attrs.AttrsInstance]) -> dict[str, Option]:
    return {
        field.name: Option(default=field.default, values=_values_of(field.type), **field.metadata)
        for field in attrs.fields(kind)
    }


def _values_of(annotation: object) -> tuple[Any, ...]:
    if annotation is bool:
        return False, True
    return get_args(annotation) if get_origin(annotation) is Literal else ()

"""What is known about an option, from its one declaration as a field of `Rules`."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

import attrs

_WITH_THEIR_OWN_READERS = ("dice", "tiles", "house_rules")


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
        field.name: Option(default=field.default, values=_values_of(field), **field.metadata)
        for field in attrs.fields(kind)
    }


def _values_of(field: "attrs.Attribute[Any]") -> tuple[Any, ...]:
    if field.name in _WITH_THEIR_OWN_READERS:
        return ()
    if field.type is bool:
        return False, True
    values = get_args(field.type)
    if get_origin(field.type) is not Literal or not all(type(each) is str for each in values):
        raise TypeError(
            f"the option {field.name} must be a bool or a Literal of strings,"
            " or records could not read it back"
        )
    return values

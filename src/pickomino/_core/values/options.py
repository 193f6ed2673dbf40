"""The facts about each option, which are read from its declaration as a field of `Rules`."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

import attrs

_OPTIONS_WITH_UNLISTED_VALUES = ("dice", "tiles", "house_rules")


class Option(NamedTuple):
    """The facts about one option: its id, its values, and the versions of records that know it."""

    id: str | None
    """The id by which the manual and rulings cite the option, such as "V4"."""
    default: Any
    values: tuple[Any, ...]
    """The values that it can have. This is empty where there are too many to list."""
    since: int
    """The first version of the records that has the option."""
    newer_values: Mapping[str, int]
    """The first version of each value that came later."""

    def version_for(self, value: Any) -> int:
        """Return the first version of the records that can hold this value of the option."""
        # A record that leaves the option out means its default, so every version can hold that.
        return 1 if value == self.default else self.newer_values.get(value, self.since)

    def latest_version(self) -> int:
        """Return the first version of the records that can hold every value of the option."""
        return max([self.since, *self.newer_values.values()])


def option(
    id: str | None, *, since: int, newer_values: Mapping[str, int] | None = None
) -> dict[str, Any]:
    """Return the metadata for a field of `Rules`. `Option` explains the arguments."""
    return {"id": id, "since": since, "newer_values": newer_values or {}}


def options_of(kind: type[attrs.AttrsInstance]) -> dict[str, Option]:
    """Return an `Option` for each field of the class, by the name of the field."""
    return {
        field.name: Option(default=field.default, values=_values_of(field), **field.metadata)
        for field in attrs.fields(kind)
    }


def _values_of(field: "attrs.Attribute[Any]") -> tuple[Any, ...]:
    """Return the values that a field's type allows, or none if there are too many to list."""
    if field.name in _OPTIONS_WITH_UNLISTED_VALUES:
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

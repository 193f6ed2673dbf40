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
        """Return the oldest version of the saved-game format that can hold this option value."""
        # A record that leaves the option out means its default, so every version can hold that.
        return 1 if value == self.default else self.newer_values.get(value, self.since)

    def latest_version(self) -> int:
        """Return the oldest version of the saved-game format that holds all the option's values."""
        return max([self.since, *self.newer_values.values()])


def option(
    id: str | None, *, since: int, newer_values: Mapping[str, int] | None = None
) -> dict[str, Any]:
    """Return the attrs metadata that marks a field of `Rules` as a rule option.

    `id` is how the manual cites the option, such as "V4". `since` is the first version of the
    saved-game format that has it, and `newer_values` gives the first version of each value that was
    added later.
    """
    return {"id": id, "since": since, "newer_values": newer_values or {}}


def options_of(kind: type[attrs.AttrsInstance]) -> dict[str, Option]:
    """Map each field name of the attrs class `kind` to its `Option`: id, default and values."""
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

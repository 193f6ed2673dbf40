"""Write the JSON Schemas of the records' latest version. The options come from `Rules`."""

import json
from pathlib import Path
from typing import Any

from pickomino import records
from pickomino._core.answer_checks import MAX_RETHROWS
from pickomino._core.support.names import MAX_NAME_LENGTH
from pickomino._core.table import MAX_PLAYERS, MIN_PLAYERS
from pickomino._core.values.dice import MAX_DICE
from pickomino._core.values.house_rule import NAME_PATTERN
from pickomino._core.values.options import Option
from pickomino._core.values.rules import MAX_TILE, MAX_WORMS, OPTIONS
from pickomino.records._limits import MAX_ACTIONS
from pickomino.records._versions import (
    LATEST_VERSION,
    VERSION_WITH_CHECK,
    VERSION_WITH_FORFEITS,
    VERSION_WITH_NOTES,
    VERSION_WITH_PLACES,
    VERSION_WITH_RESULTS,
    VERSION_WITH_RETHROWS,
)

Schema = dict[str, Any]

FOLDER = Path(records.__file__).with_name("schemas")
STRING, BOOLEAN = {"type": "string"}, {"type": "boolean"}
ACTION = "^(roll|throw [1-5W]{1,12}|keep [1-5W]|(take|steal) [1-9][0-9]?|bust)$"
POSITION = ["grill", "stacks", "player", "kept", "thrown", "rolling"]


def integer(lowest: int, highest: int) -> Schema:
    """Return the schema of an integer from `lowest` to `highest`."""
    return {"type": "integer", "minimum": lowest, "maximum": highest}


def by_seat(items: Schema) -> Schema:
    """Return the schema of an array that has one such item for each player."""
    return {"type": "array", "minItems": MIN_PLAYERS, "maxItems": MAX_PLAYERS, "items": items}


def closed_object(properties: Schema, **keywords: object) -> Schema:
    """Return the schema of an object with these properties and no others, plus these keywords."""
    return {"type": "object", "additionalProperties": False, **keywords, "properties": properties}


PLACES = by_seat(integer(1, MAX_PLAYERS))
UNLISTED_VALUES: dict[str, Schema] = {
    "dice": integer(1, MAX_DICE),
    "tiles": {
        "type": "object",
        "minProperties": 1,
        "propertyNames": {"pattern": "^([1-9]|[1-5][0-9]|60)$"},
        "additionalProperties": integer(1, MAX_WORMS),
    },
    "house_rules": {
        "description": "Their names, in the order in which they apply.",
        "type": "array",
        "uniqueItems": True,
        "items": STRING | {"pattern": f"^{NAME_PATTERN}$"},
    },
}


def listed_values(option: Option, version: int) -> Schema:
    """Return the schema of the values that an option may have in that version of the records."""
    if isinstance(option.default, bool):
        return BOOLEAN
    return {"enum": [value for value in option.values if option.version_for(value) <= version]}


def rules(version: int) -> Schema:
    """Return the schema of the rules in that version of the records."""
    options = {
        name: listed_values(option, version) if option.values else UNLISTED_VALUES[name]
        for name, option in OPTIONS.items()
        if option.since <= version
    }
    return closed_object(options, description="A missing option has its standard value.")


def position(path: str, version: int) -> Schema:
    """Return the JSON Schema of each key of a saved position, in that version of the format.

    `path` is the JSON pointer of the object that will hold the keys, for their `$ref`s.
    """
    keys: Schema = {
        "grill": {"type": "array", "uniqueItems": True, "items": integer(1, MAX_TILE)},
        "stacks": by_seat({"$ref": f"{path}/properties/grill"}),
        "player": integer(0, MAX_PLAYERS - 1),
        "kept": STRING | {"pattern": "^1*2*3*4*5*W*$", "maxLength": MAX_DICE},
        "thrown": {"$ref": f"{path}/properties/kept"},
        "rolling": BOOLEAN,
    }
    if version >= VERSION_WITH_NOTES:
        item = {"type": ["null", "boolean", "integer", "string"]}
        keys["notes"] = {
            "description": "What house rules remember.",
            "type": "object",
            "additionalProperties": {"anyOf": [item, {"type": "array", "items": item}]},
        }
    if version >= VERSION_WITH_RETHROWS:
        keys["rethrown"] = integer(0, MAX_RETHROWS) | {
            "description": "How often in this turn the mover has thrown the same dice again."
        }
    return keys


def document(title: str, form: str, version: int, keys: Schema, required: list[str]) -> Schema:
    """Return the whole JSON Schema of a saved file whose "format" key has the value `form`.

    The file may have "format", "version", "rules" and the `keys`, which map names to schemas. It
    must have the first two, and those named in `required`.
    """
    head = {"format": {"const": form}, "version": {"const": version}, "rules": rules(version)}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{title}, version {version}",
        **closed_object(head | keys, required=["format", "version", *required]),
    }


def state(version: int) -> Schema:
    """Return the schema of a saved position in that version."""
    return document(
        "A Pickomino position", "pickomino-state", version, position("#", version), POSITION
    )


def result(version: int) -> Schema:
    """Return the JSON Schema of a saved game's "result", in that version of the format.

    A result is either the seat that resigned, or final scores that were entered directly.
    """
    seat = integer(0, MAX_PLAYERS - 1)
    noted = {"scores": by_seat({"type": "integer"}), "winners": {"type": "array", "items": seat}}
    if version >= VERSION_WITH_PLACES:
        noted["places"] = PLACES
    return {
        "description": "Only one that the history does not show.",
        "oneOf": [
            closed_object({"resigned": seat}, required=["resigned"]),
            closed_object(noted, required=["scores"]),
        ],
    }


def game(version: int) -> Schema:
    """Return the schema of a saved game in that version."""
    name = STRING | {"minLength": 1, "maxLength": MAX_NAME_LENGTH}
    keys: Schema = {
        "players": by_seat(name) | {"uniqueItems": True},
        "seed": {
            "description": "In decimal. Null for manual dice.",
            "type": ["string", "null"],
            "pattern": "^[0-9]{1,78}$",
        },
        "start": closed_object(
            position("#/properties/start", version),
            description="Null for the usual start.",
            type=["object", "null"],
            required=POSITION,
        ),
        "history": {
            "type": "array",
            "maxItems": MAX_ACTIONS,
            "items": STRING | {"pattern": ACTION},
        },
    }
    if version >= 2:
        keys["optional_dice"] = BOOLEAN | {
            "description": "Whether a turn may be its ending alone. Only without a seed."
        }
        keys["tags"] = {"type": "object", "additionalProperties": STRING}
        keys["comments"] = {
            "description": "By the number of the turn, with 0 for the game as a whole.",
            "type": "object",
            "propertyNames": {"pattern": "^(0|[1-9][0-9]*)$"},
            "additionalProperties": STRING,
        }
    if version >= VERSION_WITH_RESULTS:
        keys["result"] = result(version)
    if version >= VERSION_WITH_FORFEITS:
        keys["forfeited"] = {
            "description": "The seats that went while the game went on, the earliest first.",
            "type": "array",
            "uniqueItems": True,
            "items": integer(0, MAX_PLAYERS - 1),
        }
    if version >= VERSION_WITH_CHECK:
        result_keys = {"scores": by_seat({"type": "integer"}), "places": PLACES}
        keys["reached"] = closed_object(
            position("#/properties/reached", version) | result_keys,
            description="Under house rules, what the history led to when it was written.",
            required=[*POSITION, *result_keys],
        )
    return document("A Pickomino game", "pickomino-game", version, keys, ["players", "history"])


def schemas(version: int) -> dict[str, Schema]:
    """Return that version's schemas for a game and for a position, by file name."""
    return {f"game-v{version}.json": game(version), f"state-v{version}.json": state(version)}


if __name__ == "__main__":
    for file, schema in schemas(LATEST_VERSION).items():
        (FOLDER / file).write_text(json.dumps(schema, indent=2) + "\n", "utf-8", newline="\n")

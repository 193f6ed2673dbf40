"""Write the JSON Schema and the TypeScript declarations of `wire.View` from its annotations."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pickomino import wire
from pickomino.wire._types import SHAPES

FOLDER = Path(wire.__file__).parent
UNIONS = {"EventView": wire.EventView, "TileView": wire.TileView}
JSON_TYPES = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def schema_of(kind: Any) -> dict[str, object]:
    """Return the JSON Schema of the values that have this type annotation."""
    origin, members = get_origin(kind), get_args(kind)
    if kind in SHAPES:
        return {"$ref": f"#/$defs/{kind.__name__}"}
    if origin is Literal:
        return {"type": "string", "enum": list(members)}
    if origin in (Union, UnionType):
        return {"anyOf": list(map(schema_of, members))}
    if origin is list:
        return {"type": "array", "items": schema_of(members[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(members[1])}
    return {"type": JSON_TYPES[kind]}


def object_schema(shape: Any) -> dict[str, object]:
    """Return the JSON Schema of a `TypedDict`. It allows other keys, which a release may add."""
    keys = {key: schema_of(kind) for key, kind in get_type_hints(shape).items()}
    required = [key for key in keys if key in shape.__required_keys__]
    return {
        "description": description_of(shape),
        "type": "object",
        "required": required,
        "properties": keys,
    }


def typescript_of(kind: Any) -> str:
    """Return the TypeScript type for this type annotation."""
    origin, members = get_origin(kind), get_args(kind)
    for name, union in UNIONS.items():
        if kind == union:
            return name
    if is_typeddict(kind):
        return str(kind.__name__)
    if origin is Literal:
        return " | ".join(map(json.dumps, members))
    if origin in (Union, UnionType):
        return " | ".join(map(typescript_of, members))
    if origin is list:
        item = typescript_of(members[0])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if origin is dict:
        return f"Record<string, {typescript_of(members[1])}>"
    return JSON_TYPES[kind].replace("integer", "number")


def interface(shape: Any) -> str:
    """Return a `TypedDict` as a TypeScript interface, with its docstring as a comment."""
    keys = [
        f"  {key}{'?' if key in shape.__optional_keys__ else ''}: {typescript_of(kind)};\n"
        for key, kind in get_type_hints(shape).items()
    ]
    return (
        f"/** {description_of(shape)} */\nexport interface {shape.__name__} {{\n{''.join(keys)}}}\n"
    )


def description_of(shape: type) -> str:
    """Return a class's docstring on one line, since Python's versions differ in its indentation."""
    return " ".join((shape.__doc__ or "").split())


def files() -> dict[str, str]:
    """Return the text of `wire.View`'s JSON Schema and TypeScript declarations, by file name."""
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "View",
        **object_schema(wire.View),
        "$defs": {each.__name__: object_schema(each) for each in SHAPES if each is not wire.View},
    }
    declarations = [
        "// What pickomino.wire.view returns. Written by `make wire`.\n",
        *map(interface, SHAPES),
        *(
            f"export type {name} = {' | '.join(map(typescript_of, get_args(union)))};\n"
            for name, union in UNIONS.items()
        ),
    ]
    return {
        "view.schema.json": json.dumps(schema, indent=2) + "\n",
        "view.d.ts": "\n".join(declarations),
    }


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")

"""Write the TypeScript declarations of what the online table's routes give its page."""

from pathlib import Path
from typing import is_typeddict

from write_wire import interface

from pickomino import rooms
from pickomino.web import _shapes

FILE = Path(_shapes.__file__).parent / "static" / "api.d.ts"


def declarations() -> str:
    shapes = [rooms.SeatView, rooms.NewsView, *filter(is_typeddict, vars(_shapes).values())]
    head = (
        "// What the routes give the page. Written by `make wire`.\n\n"
        'import type { EventView, View } from "../../wire/view";\n'
    )
    return "\n".join([head, *map(interface, shapes)])


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8", newline="\n")

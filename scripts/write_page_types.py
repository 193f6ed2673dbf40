"""Write the TypeScript declarations of what the online table's routes give its page."""

import sys
from pathlib import Path
from typing import is_typeddict

from write_wire import interface

from pickomino import rooms, web

FILE = Path(web.__file__).parent / "static" / "api.d.ts"


def declarations() -> str:
    """Return TypeScript declarations for each `TypedDict` in `rooms` and in `web`'s modules."""
    modules = [
        sys.modules[name] for name in sorted(sys.modules) if name.startswith("pickomino.web.")
    ]
    found = [each for module in (rooms, *modules) for each in vars(module).values()]
    shapes = dict.fromkeys(filter(is_typeddict, found))
    head = (
        "// What the routes give the page. Written by `make wire`.\n\n"
        'import type { EventView, ResultView, StatusView, View } from "../../wire/view";\n'
    )
    return "\n".join([head, *map(interface, shapes)])


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8", newline="\n")

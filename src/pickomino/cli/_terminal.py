"""Writing to the terminal. No text is ever read as markup or passed on as an escape."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

import pickomino as pk
from pickomino import events, odds

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_STYLES: dict[type, str] = {
    events.Took: "green",
    events.Stole: "magenta",
    events.Busted: "red",
    events.GameOver: "bold",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    # Rich alone would keep bold text under NO_COLOR.
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(stderr=stderr, soft_wrap=True, color_system=None if plain else "auto")


def tolerate_any_text() -> None:
    """A name that the terminal's encoding lacks is no reason to fail."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)


def harmless(words: str) -> str:
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", words)


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def complain(words: str) -> None:
    print(harmless(words), file=sys.stderr)


class Screen:
    def __init__(self) -> None:
        self._console = console()

    def say(self, words: str = "", style: str = "") -> None:
        self._console.print(Text(harmless(words), style))

    def table(self, game: pk.Game) -> None:
        for line in str(game).splitlines():
            self.say(line, "bold" if line.startswith((">", "Thrown", "Won")) else "")

    def events(self, happened: Iterable[events.Event], names: Sequence[str]) -> None:
        for event in happened:
            self.say(f"  {event.describe(names)}", _STYLES.get(type(event), ""))

    def columns(self, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Words in the first column, and figures in the rest."""
        widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
        for row in (heading, *rows):
            cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
            self.say("  ".join(cells), "underline" if row is heading else "")

    def advice(self, advice: Iterable[odds.Advice], objective: str) -> None:
        rows = [(str(a.action), f"{a.value:+z.3f}", f"{a.bust_chance:.1%}") for a in advice]
        self.columns(("choice", objective, "bust risk"), rows)

"""Writing to the terminal. No text is ever read as markup or passed on as an escape."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import assert_never

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskProgressColumn
from rich.style import Style
from rich.text import Text

import pickomino as pk
from pickomino import events

# Control characters, and the marks that change the direction of the text round them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_LONGEST_ECHO = 100


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def _console(*, stderr: bool = False) -> Console:
    # Rich alone would keep bold text under NO_COLOR.
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(stderr=stderr, soft_wrap=True, color_system=None if plain else "auto")


def prepare_streams() -> bool:
    """Stand in for closed streams, and let any name print. Returns whether there is an output."""
    has_output = sys.stdout is not None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # It takes the closed descriptor, which would otherwise go to the next file opened.
            stream = open(os.devnull, mode, errors="backslashreplace")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
    for given, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(given, io.TextIOWrapper) and given.errors != errors:
            given.reconfigure(errors=errors)
    return has_output


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument."""
    on_windows = os.name == "nt" and isinstance(error, OSError) and error.filename is None
    return isinstance(error, BrokenPipeError) or (on_windows and error.args[:1] == (errno.EINVAL,))


def printable(words: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], words)


def shortened(words: str, longest: int = _LONGEST_ECHO) -> str:
    """Input, cut in the middle to be echoed."""
    half = longest // 2
    return words if len(words) <= longest else f"{words[:half]}...{words[-half:]}"


def explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return f"{shortened(str(error.filename), 300) or repr('')}: {error.strerror}"
    return str(error)


def complain(words: str) -> None:
    print(printable(words), file=sys.stderr)


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many games are done, if there is a terminal to show it on."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    columns = doing, BarColumn(), MofNCompleteColumn(), TaskProgressColumn()
    with Progress(
        *columns, console=_console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)


class Screen:
    def __init__(self) -> None:
        self._console = _console()
        self._is_plain, self._is_legacy = (
            not self._console.color_system,
            self._console.legacy_windows,
        )

    def say(self, words: str = "", style: str = "") -> None:
        """Rich's own printing is slow, so only an old Windows console gets it."""
        words = printable(words)
        if self._is_plain or not style:
            sys.stdout.write(f"{words}\n")
        elif self._is_legacy:
            self._console.print(Text(words, style))
        else:
            sys.stdout.write(f"{Style.parse(style).render(words)}\n")

    def table(self, game: pk.Game, indent: str = "") -> None:
        for line in str(game).splitlines():
            self.say(indent + line, "bold" if line.startswith((">", "Thrown", "Won")) else "")

    def position(self, state: pk.State, names: Sequence[str] | None, indent: str = "") -> None:
        self.table(pk.Game.from_state(state, names=names, manual_dice=True), indent)

    def events(self, happened: Iterable[events.Event], names: Sequence[str]) -> None:
        for event in happened:
            self.say(f"  {event.describe(names)}", "" if self._is_plain else _style_of(event))

    def remark(self, text: str | None, indent: str = "") -> None:
        for line in text.split("\n") if text else ():
            self.say(f"{indent}# {line}", "italic")

    def columns(self, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Words in the first column, and figures in the rest."""
        table = [list(map(printable, row)) for row in (heading, *rows)]
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        for first, *rest in table:
            cells = [first + " " * (widths[0] - cell_len(first)), *map(str.rjust, rest, widths[1:])]
            self.say("  ".join(cells).rstrip(), "underline" if [first, *rest] == table[0] else "")


def _style_of(event: events.Event) -> str:
    match event:
        case events.Rolled() | events.Kept() | events.Returned() | events.Flipped():
            return ""
        case events.Took():
            return "green"
        case events.Stole():
            return "magenta"
        case events.Busted():
            return "red"
        case events.GameOver():
            return "bold"
        case _:
            assert_never(event)

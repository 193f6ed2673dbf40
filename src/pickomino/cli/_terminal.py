"""Writing to the terminal. No text is ever read as markup or passed on as an escape."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

import pickomino as pk
from pickomino import events

# Control characters, and the marks that change the direction of the text round them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_LONGEST_ECHO = 100
_WIDTH = 78
_STYLES = {"took": "green", "stole": "magenta", "busted": "red", "game_over": "bold"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Leave a closed pipe to the command, where Rich would exit by itself."""
        raise BrokenPipeError


def _console(*, stderr: bool = False) -> Console:
    # Rich alone would keep bold text under NO_COLOR.
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(stderr=stderr, soft_wrap=True, color_system=None if plain else "auto")


def prepare_streams() -> bool:
    """Make the standard streams safe to use, and return whether the output was open.

    A closed stream is replaced by the null device, and a character that a stream cannot encode or
    decode no longer raises.
    """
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
    """Whether the error says that the output's reader has gone."""
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports it as an invalid argument.
    if os.name == "nt" and isinstance(error, OSError):
        return error.errno == errno.EINVAL and error.filename is None
    return False


def printable(words: str) -> str:
    """The words with each control character spelled out, as in a Python string."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), words)


def shortened(words: str, longest: int = _LONGEST_ECHO) -> str:
    """The words without their middle, if they are too long to quote in a message."""
    half = longest // 2
    return words if len(words) <= longest else f"{words[:half]}...{words[-half:]}"


def explain(error: Exception) -> str:
    """The error's message. One about a file starts with the file's name."""
    if isinstance(error, OSError) and error.filename is not None:
        name = shortened(str(error.filename), 300) if error.filename != "" else "''"
        return f"{name}: {error.strerror}"
    return str(error)


def complain(words: str) -> None:
    print(printable(words), file=sys.stderr)


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many games are done, if there is a terminal to show it on."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    # Imported here, so that a command with no bar starts sooner.
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskProgressColumn

    columns = doing, BarColumn(), MofNCompleteColumn(), TaskProgressColumn()
    with Progress(
        *columns, console=_console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)


class Screen:
    """The standard output, in colour where that is wanted."""

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._console = _console()

    def say(self, words: str = "", style: str = "") -> None:
        """Write one line. Rich's printing is slow, so it is used on old Windows consoles alone."""
        words = printable(words)
        if not (style and self._console.color_system):
            sys.stdout.write(f"{words}\n")
        elif self._console.legacy_windows:
            self._console.print(Text(words, style))
        else:
            sys.stdout.write(f"{Style.parse(style).render(words)}\n")

    def paragraph(self, words: str, first: str = "", rest: str = "") -> None:
        """Write wrapped lines, with `first` before the first one and `rest` before the others."""
        for line in textwrap.wrap(
            words, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        ):
            self.say(line)

    def table(self, game: pk.Game, indent: str = "") -> None:
        """The mover and the throw are in bold. The winners are left to a record's result."""
        lines = game.describe(self.language).splitlines()
        if game.is_terminal():
            lines.pop()
        throw = len(lines) - (2 if game.state.rethrows_left else 1) if game.state.thrown else None
        for number, line in enumerate(lines):
            self.say(indent + line, "bold" if line.startswith(">") or number == throw else "")

    def position(self, state: pk.State, names: Sequence[str] | None, indent: str = "") -> None:
        self.table(pk.Game.from_state(state, names=names, manual_dice=True), indent)

    def events(self, happened: Iterable[events.Event], names: Sequence[str]) -> None:
        for event in happened:
            self.say(f"  {event.describe(names, self.language)}", _STYLES.get(event.type, ""))

    def remark(self, text: str | None, indent: str = "") -> None:
        for line in text.split("\n") if text else ():
            self.say(f"{indent}# {line}", "italic")

    def columns(self, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Write a table with words in the first column, and figures in the rest."""
        lines = [list(map(printable, row)) for row in (heading, *rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        for number, line in enumerate(lines):
            cells: list[str] = []
            for cell, width in zip(line, widths, strict=True):
                gap = " " * (width - cell_len(cell))
                cells.append(gap + cell if cells else cell + gap)
            self.say("  ".join(cells).rstrip(), "" if number else "underline")

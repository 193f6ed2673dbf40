"""Printing to the terminal.

Names and comments come from users' files, so no text is ever read as markup or passed on as an
escape sequence.
"""

from __future__ import annotations

import errno
import io
import os
import re
import shlex
import sys
import textwrap
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

import pickomino as pk
from pickomino import events

from .._core.words.language import Phrase

# Control characters, and the marks that change the direction of the text round them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_LONGEST_QUOTE = 100
_PARAGRAPH_WIDTH = 78
_EVENT_STYLES = {
    "took": "green",
    "stole": "magenta",
    "busted": "red",
    "ruled": "cyan",
    "status_changed": "cyan",
}


class Screen:
    """The standard output, in one language, and in colour if it is a terminal."""

    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._console = _new_console()

    def print_line(self, text: str | Phrase = "", style: str = "") -> None:
        """Print one line in a style of Rich's, such as "bold". A phrase is translated first."""
        line = escape_controls(self._translate(text))
        if not (style and self._console.color_system):
            sys.stdout.write(f"{line}\n")
        elif self._console.legacy_windows:
            # Rich's own printing is slow, but old Windows consoles know no escape sequences.
            self._console.print(Text(line, style))
        else:
            sys.stdout.write(f"{Style.parse(style).render(line)}\n")

    def print_paragraph(self, text: str | Phrase, first: str = "", rest: str = "") -> None:
        """Print the text in wrapped lines. `first` starts the first line, and `rest` the others."""
        for line in textwrap.wrap(
            self._translate(text),
            _PARAGRAPH_WIDTH,
            initial_indent=first,
            subsequent_indent=rest,
            break_on_hyphens=False,
        ):
            self.print_line(line)

    def print_position(
        self,
        state: pk.State,
        names: Sequence[str],
        *,
        indent: str = "",
        forfeited: Sequence[int] = (),
    ) -> None:
        """Print the grill, the stacks, the dice, and which seats have forfeited an open game."""
        game = pk.Game.from_state(state, names=names, manual_dice=True)
        lines = game.describe(self.language).splitlines()
        if state.is_terminal():
            # This line names the winners by their worms. After a forfeit, others may have won.
            lines.pop()
        else:
            for seat in forfeited:
                has_left = Phrase("{name} has left, and can no longer win", name=names[seat])
                lines.append(has_left.say(self.language))
        throw = Phrase("Thrown: {dice}", dice=state.thrown).say(self.language)
        for line in lines:
            self.print_line(indent + line, "bold" if line.startswith(">") or line == throw else "")

    def print_events(self, happened: Iterable[events.Event], names: Sequence[str]) -> None:
        """Print an indented sentence for each event but the game's end, which its record tells."""
        for event in happened:
            if isinstance(event, events.GameOver):
                continue
            sentence = event.describe(names, self.language)
            self.print_line(f"  {sentence}", _EVENT_STYLES.get(event.type, ""))

    def print_comment(self, comment: str | None, indent: str = "") -> None:
        """Print each line of a record's comment after a "#", or nothing if there is none."""
        if comment:
            for line in comment.split("\n"):
                self.print_line(f"{indent}# {line}", "italic")

    def print_columns(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        *,
        text_columns: Container[int] = (0,),
    ) -> None:
        """Print the rows under their headings. The `text_columns` align left, the others right."""
        lines = [list(map(escape_controls, row)) for row in (headings, *rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        for number, line in enumerate(lines):
            cells = []
            for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
                padding = " " * (width - cell_len(cell))
                cells.append(cell + padding if column in text_columns else padding + cell)
            self.print_line("  ".join(cells).rstrip(), "underline" if number == 0 else "")

    def _translate(self, text: str | Phrase) -> str:
        return text.say(self.language) if isinstance(text, Phrase) else text


def print_to_stderr(text: str) -> None:
    print(escape_controls(text), file=sys.stderr)


def print_error(error: Exception) -> None:
    """Print the error's message to the standard error, and below it each note that was added."""
    print_to_stderr(f"pickomino: {error_message(error)}")
    for note in getattr(error, "__notes__", ()):
        print_to_stderr(f"  {note}")


@contextmanager
def progress_bar(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a progress bar during the block, if the standard error is a terminal.

    The block gets a function to call with the number of games that are done.
    """
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    # Imported here, so that a command with no bar starts sooner.
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskProgressColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TaskProgressColumn()
    with Progress(
        *columns, console=_new_console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def prepare_streams() -> bool:
    """Make the standard streams safe to use, and return whether the output was open.

    A closed stream is replaced by the null device, and a character that a stream cannot encode or
    decode no longer raises.
    """
    has_output = sys.stdout is not None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # This takes the closed descriptor, which would otherwise go to the next file opened.
            stream = open(os.devnull, mode, errors="backslashreplace")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
    for given, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(given, io.TextIOWrapper) and given.errors != errors:
            given.reconfigure(errors=errors)
    return has_output


def is_closed_pipe(error: Exception) -> bool:
    """Return whether the error means that the program which read our output has gone."""
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports a closed pipe as an invalid argument.
    if os.name == "nt" and isinstance(error, OSError):
        return error.errno == errno.EINVAL and error.filename is None
    return False


def escape_controls(text: str) -> str:
    """Return the text with each control character spelled out, as in a Python string."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def shorten(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """Return the text, with "..." in place of its middle if it is over `longest` characters."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[:half]}...{text[-half:]}"


def quote_for_shell(words: Sequence[str]) -> str:
    """Return the words as one line that can be pasted into this system's shell."""
    if os.name != "nt":
        return shlex.join(words)
    import subprocess  # Imported here, so that other systems start sooner.

    return subprocess.list2cmdline(words)


def error_message(error: Exception) -> str:
    """Return the error's message. A message about a file starts with the file's name."""
    if isinstance(error, OSError) and error.filename is not None:
        name = shorten(str(error.filename), 300) or "''"
        return f"{name}: {error.strerror}"
    return str(error)


class _Console(Console):
    """Rich's console, except that a closed pipe raises an error and does not end the process."""

    def on_broken_pipe(self) -> None:
        """Raise `BrokenPipeError` when the output pipe is closed, where Rich would exit."""
        raise BrokenPipeError


def _new_console(*, stderr: bool = False) -> Console:
    # Rich alone would keep bold text under NO_COLOR.
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(stderr=stderr, soft_wrap=True, color_system=None if plain else "auto")

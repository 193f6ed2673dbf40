"""Go through a file, and find each game as it is written down: as a draft, or as JSON text."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeAlias

import attrs

from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule
from ._building.builder import build
from ._building.draft import Draft
from ._files import reading, workbook
from ._json import splitting
from ._json.splitting import JsonText
from ._limits import (
    MAX_BYTES,
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_TITLE_LINES,
    TOO_LARGE,
    TOO_MANY_LINES,
)
from ._record import SURROGATE
from ._tables.choices import Choices
from ._tables.in_text import TablesInText
from ._tables.in_workbook import games_in_workbook
from ._tables.left_out import LeftOut, OnLeftOut
from ._text.game_splitter import GameSplitter
from ._text.line_kinds import LineKind, classify_line, match_simple_turn
from ._text.lines import DECORATION, NumberedLine, TextLines
from ._text.saved_games import take_saved_game

Found: TypeAlias = Draft | JsonText

# These two limit the time that a damaged file costs.
_MOST_LINES_PAST_A_FAULT = 2000
_LARGEST_GAMES_SKIPPED = 4
_FIRST_LINE_OF_A_GAME = re.compile(r"(?i)\{|(?:version|players|spieler|spelers|joueurs) ?:")
_HAS_CELLS = re.compile(r'(?!#[^,;\t|"]|\[\w+ ")[^:,;\t|]*+(?::|:[0-9][^,;\t| ]*+)?[" *]*+[,;\t|]')


@attrs.frozen
class ReadOptions:
    """The checked arguments of `read` and `scan`."""

    encoding: str | None
    house_rules: Sequence[HouseRule]
    choices: Choices = attrs.Factory(Choices)
    on_left_out: OnLeftOut = lambda left_out: None

    def new_splitter(self, sheet: str | None = None) -> GameSplitter:
        """Return an object that collects lines into games, for a text or the named sheet."""

        def report_total(line: int) -> None:
            self.on_left_out(LeftOut("summary", sheet, (line, line)))

        return GameSplitter(self._is_over, sheet, report_total)

    def _is_over(self, draft: Draft) -> bool:
        """Replay a draft, and return whether its turns are sound and reach the end of the game."""
        with suppress(ParseError):
            return build(draft, self.house_rules).game.is_terminal()
        return False


def games_in(source: reading.Source, options: ReadOptions) -> Iterator[Found]:
    """Yield each game in a text, CSV, JSON or .xlsx file, as a draft or as JSON text, unchecked."""
    with reading.opened(source) as stream:
        if isinstance(stream.head, bytes) and workbook.is_workbook(stream.head):
            yield from games_in_workbook(
                stream, options.new_splitter, options.choices, options.on_left_out
            )
        elif isinstance(stream.head, bytes) and (error := reading.error_for_a_picture(stream.head)):
            yield Draft(1, fault=error)
        else:
            blocks = reading.whole_lines(reading.blocks(stream), options.encoding)
            yield from games_in_text(blocks, options)


def games_in_text(blocks: Iterable[str], options: ReadOptions) -> Iterator[Found]:
    """Yield each game in a text, which comes in blocks of whole lines."""
    return _TextReader(TextLines(blocks), options).games()


class _TextReader:
    """Hands each line of a text to the reader of JSON, of tables or of the text form."""

    def __init__(self, lines: TextLines, options: ReadOptions) -> None:
        self._lines, self._encoding = lines, options.encoding
        self._splitter = options.new_splitter()
        self._tables = TablesInText(
            lines, self._splitter, options.choices, options.on_left_out, self._decoding_fault
        )
        self._line_number = 1

    def games(self) -> Iterator[Found]:
        """Yield each game in the text as a draft or as JSON text; damage becomes a faulty draft."""
        splitter = self._splitter
        try:
            while (yield from self._games_up_to_an_oversized_one()):
                yield from splitter.pop_finished()
                self._skip_to_the_next_game()
            splitter.finish()
        except ParseError as damage:  # The file itself is damaged, and ends here.
            splitter.break_off(self._line_number, damage)
        yield from splitter.pop_finished()

    def _games_up_to_an_oversized_one(self) -> Generator[Found, None, bool]:
        """Yield games until the text ends or a game passes a limit. Return whether one did."""
        splitter, tables = self._splitter, self._tables
        game, kind, first_line = None, None, self._line_number
        size = line_count = lines_past_a_fault = 0
        for line in self._lines:
            self._line_number, text = line
            if (
                kind is LineKind.TURN
                and game
                and (turn := match_simple_turn(line, game.draft.names))
            ):
                game.draft.add(turn)
            elif not tables.turns and (saved := take_saved_game(line, self._lines, splitter)):
                yield from splitter.pop_finished()
                yield saved
                game, kind, first_line, size, line_count = None, None, self._line_number, 0, 0
                continue
            elif splitting.OPENING.match(text):
                splitter.finish()
                yield from splitter.pop_finished()
                if (yield from self._json_records(text)):
                    return True
                game, kind, first_line, size, line_count = None, None, self._line_number, 0, 0
                continue
            else:
                kind = self._add_line(line)
                if results := tables.results:
                    tables.results = None
                    yield from results
                if results or kind is LineKind.END or splitter.game is not game:
                    yield from splitter.pop_finished()
                    game, first_line = splitter.game, line[0]
                    size = line_count = lines_past_a_fault = 0
            size += len(text) if text.isascii() else len(text.encode(errors="replace"))
            line_count += kind is not LineKind.BLANK
            lines_past_a_fault += bool(game and game.draft.fault and kind)
            if size > MAX_BYTES or line_count > MAX_LINES:
                cause = TOO_LARGE if size > MAX_BYTES else TOO_MANY_LINES
                splitter.break_off(first_line, ParseError(cause))
                return True
            if lines_past_a_fault > _MOST_LINES_PAST_A_FAULT:
                splitter.finish()
                return True
        return False

    def _add_line(self, numbered: NumberedLine) -> LineKind | None:
        """Pass a line to the reader of CSV tables, or else add it to the game being collected.

        Return what kind of line it is, such as a turn, or `None` if a table took it.
        """
        game, text = self._splitter.game, numbered[1]
        is_typed = not (game and game.awaits_end)
        if len(text) > MAX_LINE_LENGTH and DECORATION.fullmatch(text):
            numbered = numbered[0], "\n"  # A run of empty rows comes as one long line.
        if is_typed and self._tables.turns and self._tables.take_turn(numbered):
            return None
        line = classify_line(numbered, self._splitter.names, typed=is_typed)
        may_start_a_table = (
            is_typed
            and line.kind is not LineKind.BLANK
            and not line.date  # A dated list of scores is a game of its own.
            and not (game and line.kind is LineKind.TURN)
        )
        if may_start_a_table and _HAS_CELLS.match(text) and self._tables.take_first_row(numbered):
            return None
        self._tables.line_above = line.text or self._tables.line_above
        fault = self._decoding_fault(text)
        self._splitter.add(line._replace(fault=fault) if fault else line)
        return line.kind

    def _decoding_fault(self, text: str) -> ParseError | None:
        """Return the error for a text in which some bytes did not decode, or else `None`."""
        if text.isascii() or not SURROGATE.search(text):
            return None
        return reading.not_text(self._encoding)

    def _json_records(self, first: str) -> Generator[Found, None, bool]:
        """Consume the lines of JSON that start with `first`, and yield each record in them.

        Return whether they passed the size limit, in which case one faulty record is yielded.
        """
        texts, above, size, first_line = [first], first, len(first), self._line_number
        try:
            for line in self._lines:
                if size > MAX_BYTES or splitting.record_ends_between(above, line[1]):
                    self._lines.put_back([line])
                    break
                texts.append(line[1])
                size += len(line[1])
                above = above if line[1].isspace() else line[1]
        except ParseError:  # The file is damaged, but the record above the damage may be whole.
            if above.endswith("}\n"):
                yield from self._split_json(first_line, texts)
                self._line_number += sum(text.count("\n") for text in texts)
            raise
        if size > MAX_BYTES:
            yield JsonText(first_line, "", ParseError(TOO_LARGE))
            return True
        yield from self._split_json(first_line, texts)
        return False

    def _split_json(self, first_line: int, texts: list[str]) -> Iterator[JsonText]:
        """Yield each record in these lines, with a fault if some of its bytes did not decode."""
        for record in splitting.split_records(first_line, "".join(texts)):
            fault = self._decoding_fault(record.text)
            yield record._replace(fault=fault) if fault else record

    def _skip_to_the_next_game(self) -> None:
        """Skip the rest of an oversized game. Stop at the next game's first header or its title."""
        paragraph: list[NumberedLine] = []  # The lines since the last blank one, if they are few.
        size, self._tables.turns = 0, None
        for line in islice(self._lines, _LARGEST_GAMES_SKIPPED * MAX_LINES):
            text = line[1]
            if _FIRST_LINE_OF_A_GAME.match(text):
                self._lines.put_back([*paragraph, line])
                return
            if text.isspace():
                paragraph = [line]
            else:
                paragraph = [*paragraph, line] if 0 < len(paragraph) <= MAX_TITLE_LINES else []
            if (size := size + len(text)) > _LARGEST_GAMES_SKIPPED * MAX_BYTES:
                break
        self._lines.close()

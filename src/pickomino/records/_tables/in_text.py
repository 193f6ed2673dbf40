"""Find and read the tables among the lines of a text, which is what a CSV file is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..._core.values.errors import ParseError
from .._building.draft import Draft
from .._errors import NotTextError, Place
from .._files.workbook import ErrorValue
from .._json import splitting
from .._limits import MAX_LINE_LENGTH, MAX_TITLE_LINES
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import classify_line, key_for_word
from .._text.lines import DECORATION, Lookahead, NumberedLine, split_cells
from .choices import Choices
from .delimited import DELIMITERS, split_row, without_margin
from .doubts import DoubtError
from .left_out import OnLeftOut
from .results.cells import has_digit, has_numbers, is_a_list
from .results.drafts import drafts_of
from .results.grid import MAX_CELLS, MAX_CHARACTERS, MAX_ROWS, TOO_LARGE, Grid, Row
from .results.spreadsheet import read_results, why_no_games
from .results.start import starts_results
from .turn_columns import TurnColumns, count_filled, turn_columns_in
from .turns import TableOfTurns, TurnRow
from .words import is_a_known_name

ROWS_LOOKED_AT = 8
# Spreadsheets write these into CSV, each in its own language: #N/A, #BEZUG!, #NOM?, Err:502.
_ERROR_VALUE = re.compile(r"#(?:N/[AB]|NV|[^\W\d_a-z]++(?:/0)?[!?])|Err:[0-9]{3}")


class TablesInText:
    """Is shown the lines of a text, and takes those that belong to a table."""

    def __init__(
        self,
        lines: Lookahead[NumberedLine],
        splitter: GameSplitter,
        choices: Choices,
        on_left_out: OnLeftOut,
        decoding_fault: Callable[[str], ParseError | None],
    ) -> None:
        """Prepare to read the CSV tables among `lines`, and to put their games into `splitter`.

        `choices` are the user's options for rows and columns, and `on_left_out` is called for each
        part that is skipped. `decoding_fault` returns the error for a line with undecodable bytes.
        """
        self._lines, self._splitter, self._on_left_out = lines, splitter, on_left_out
        self._decoding_fault = decoding_fault
        self._no_rows = Grid(None, [], choices)  # It only says what the caller has chosen.
        self._delimiter, self._last_line = ",", 1
        self.line_above = ""
        """The words of the last line that was not blank and was no table's."""
        self.turns: TableOfTurns | None = None
        """The table of turns that is open, if there is one."""
        self.results: Iterator[Draft] | None = None
        """The games of the tables of results that have just begun. The caller must read them."""

    def take_first_row(self, line: NumberedLine) -> bool:
        """Return whether this line starts a CSV table, and if so open that table.

        A table of turns is stored in `self.turns`. For a table of final scores, `self.results`
        becomes an iterator of its games.
        """
        text, _, comment = without_margin(line[1][:MAX_LINE_LENGTH]).partition(" # ")
        has_players = bool(self._splitter.names)
        for delimiter in filter(text.__contains__, DELIMITERS):
            cells = split_cells(text, delimiter)
            if self.turns and not _may_be_other_names(cells):
                continue
            if columns := self._turn_columns(cells, delimiter, has_players=has_players):
                self._open_turns(line, columns, comment)
            elif self._starts_results(line[0], cells, delimiter):
                self.turns, self.results = None, self._read_results(line, delimiter)
            else:
                continue
            self._delimiter = delimiter
            return True
        return False

    def take_turn(self, line: NumberedLine) -> bool:
        """Read the line as a row of the open table of turns, and return whether it is one."""
        assert self.turns
        text, at = without_margin(line[1]), Place(line[0])
        if DECORATION.fullmatch(text) or _is_a_comment(text):
            return False
        if self.take_first_row(line):
            return True
        try:
            row = TurnRow(at, split_row(text, self._lines, self._delimiter))
            if fault := self._decoding_fault(line[1]):
                raise fault
        except ParseError as error:
            self._stop_at(at, error)
            return True
        if self.turns.is_text(row, line[1]):
            return False
        if not self._no_rows.choices.leaves_out_row(None, at.line):
            self.turns.add(row)
        return True

    def _turn_columns(
        self, cells: Sequence[str], delimiter: str, *, has_players: bool
    ) -> TurnColumns | None:
        """Return what each column holds if the cells are the header of a table of turns, or `None`.

        If the game `has_players` listed already, the table needs no column of names.
        """
        below = partial(self._rows_below, delimiter)
        return turn_columns_in(cells, below, self._no_rows, has_players=has_players)

    def _starts_results(self, number: int, cells: Sequence[str], delimiter: str) -> bool:
        """Return whether the cells of line `number` start a table of final scores."""
        if any(
            choice.first == number and choice.role != "ignore"
            for choice in self._no_rows.choices.rows
        ):
            return count_filled(cells) > 1
        game = self._splitter.game
        is_in_a_game = bool(game and not game.is_ended)
        return starts_results(cells, self._rows_below(delimiter), is_in_a_game=is_in_a_game)

    def _rows_below(self, delimiter: str) -> list[list[str]]:
        texts = [without_margin(text) for _, text in self._lines.peek(ROWS_LOOKED_AT)]
        return [
            split_cells(text[:MAX_LINE_LENGTH], delimiter)
            for text in texts
            if not (DECORATION.fullmatch(text) or _is_a_comment(text))
        ]

    def _open_turns(self, line: NumberedLine, columns: TurnColumns, comment: str) -> None:
        """Set `self.turns` to a new table of turns with this header line, and keep its comment."""
        at = Place(line[0])
        self._splitter.open_table(at, of_results=False)
        self.turns = TableOfTurns(columns, self._splitter)
        if comment:
            self._splitter.add(classify_line((at.line, f"# {comment}"), (), typed=True))
        if fault := self._decoding_fault(line[1]) or self._splitter.heading_fault(NotTextError):
            self._stop_at(at, fault)

    def _stop_at(self, at: Place, fault: ParseError) -> None:
        """Stop reading the file, and record this error on the open game, or else by itself."""
        if game := self._splitter.game:
            game.draft.fault = None
            game.draft.fail(at, fault)
        else:
            self._splitter.refuse(at, fault)
        self._lines.close()

    def _read_results(self, first: NumberedLine, delimiter: str) -> Iterator[Draft]:
        """Consume the CSV tables of final scores that start at line `first`, and yield their games.

        An error, or a question for the user, becomes a draft with that fault and is not raised.
        """
        splitter, at = self._splitter, Place(first[0])
        if splitter.game and splitter.game.has_only_headers:
            splitter.current_game(at)  # If turns were held back, it is a game and no heading.
        follows_a_game = bool(splitter.game and not splitter.game.has_only_headers)
        grid = Grid(None, [], self._no_rows.choices, line_above=self.line_above.strip(",; \t"))
        self._lines.put_back([first])
        try:
            self._last_line = at.line
            self._fill(grid, delimiter)
        except ParseError as error:
            splitter.open_table(at, of_results=True)
            splitter.refuse(Place(self._last_line), error)
            self._lines.close()
            return
        try:
            readings, left_out = read_results([grid])
            has_any_number = any(has_digit("".join(row.filled[1:])) for row in grid.rows)
            if not readings and has_any_number and not follows_a_game:
                raise ParseError(why_no_games(left_out))
        except DoubtError as doubt:
            splitter.open_table(at, of_results=True)
            splitter.finish()
            yield from splitter.pop_finished()
            yield Draft(doubt.line or 1, fault=doubt)
        except ParseError as error:
            splitter.open_table(at, of_results=True)
            splitter.refuse(at, error)
        else:
            if not readings:
                splitter.open_table(at, of_results=True)
            for part in left_out:
                self._on_left_out(part)
            yield from drafts_of(grid, readings, splitter)

    def _fill(self, grid: Grid, delimiter: str) -> None:
        """Read the next CSV lines into `grid`, until a game as text or a table of turns begins."""
        follows_a_gap, characters, cell_count = False, 0, 0
        for line in self._lines:
            self._last_line, text = line[0], without_margin(line[1])
            characters += len(text)
            if characters > MAX_CHARACTERS or cell_count > MAX_CELLS or len(grid.rows) > MAX_ROWS:
                raise ParseError(TOO_LARGE)
            if DECORATION.fullmatch(text):
                follows_a_gap = True
                continue
            if _is_a_comment(text):
                grid.comments.append((line[0], text.strip()[2:].rstrip(",;\t").strip()))
                continue
            if grid.rows and _opens_a_game(text, follows_a_gap=follows_a_gap):
                break
            if delimiter not in text:
                delimiter = self._delimiter_of_a_new_table(line[0], text) or delimiter
            cells = _tidied(split_row(text, self._lines, delimiter), text)
            if fault := self._decoding_fault("".join(cells)):
                raise fault
            if grid.rows and len(cells) > 1 and not has_numbers(cells):
                has_players = has_players_above(grid.rows)
                if self._turn_columns(cells, delimiter, has_players=has_players):
                    break
            cell_count += len(cells)
            if any(cells):
                grid.rows.append(Row(line[0], cells, follows_a_gap, line[1]))
            follows_a_gap = not any(cells)
        else:
            return
        titles = [(row.number, row.line) for row in pop_titles(grid.rows, keep=1)]
        self._lines.put_back([*titles, line])

    def _delimiter_of_a_new_table(self, number: int, text: str) -> str | None:
        """Return the delimiter that splits line `number` into a table's header row, or `None`."""
        for delimiter in filter(text.__contains__, DELIMITERS):
            cells = split_cells(text[:MAX_LINE_LENGTH], delimiter)
            if has_numbers(cells):
                continue
            has_turns = self._turn_columns(cells, delimiter, has_players=False)
            if has_turns or self._starts_results(number, cells, delimiter):
                return delimiter
        return None


def pop_titles(rows: list[Row], *, keep: int = 0) -> list[Row]:
    """Remove the last few rows from the list if they have no numbers, and return them.

    The first `keep` rows are never removed.
    """
    end = len(rows)
    while end > max(keep, len(rows) - MAX_TITLE_LINES) and not has_numbers(rows[end - 1].cells):
        end -= 1
    titles, rows[end:] = rows[end:], []
    return titles


def has_players_above(rows: Sequence[Row]) -> bool:
    """Return whether one of the last few rows lists a game's players."""
    firsts = (row.filled[0].partition(":")[0] for row in rows[-ROWS_LOOKED_AT:])
    return any(key_for_word(word) == "players" for word in firsts)


def _may_be_other_names(cells: Sequence[str]) -> bool:
    """Return whether a row may be a new header: it has a known column name and no plain number."""
    return not any(cell.strip().isdigit() for cell in cells) and any(map(is_a_known_name, cells))


def _is_a_comment(text: str) -> bool:
    return text.lstrip().startswith("# ")


def _opens_a_game(text: str, *, follows_a_gap: bool) -> bool:
    """Return whether the line starts a game in the text form or in JSON."""
    if text[0].isdigit():
        return False
    word, _, value = text[:MAX_LINE_LENGTH].partition(":")
    if follows_a_gap and word.strip().lower() == "scores":
        return is_a_list(value.strip())
    is_a_header = value[:1] == " " and key_for_word(word) in ("players", "version")
    return is_a_header or bool(splitting.OPENING.match(text))


def _tidied(cells: list[str], text: str) -> list[str]:
    """Return the cells without white space and bold marks at their ends.

    A cell such as `#N/A` becomes an `ErrorValue`. `text` is the line that the cells came from.
    """
    cells = list(map(str.strip, cells))
    if "**" in text:
        cells = [cell.removeprefix("**").removesuffix("**") for cell in cells]
    if "#" in text or "Err:" in text:
        cells = [ErrorValue(cell) if _is_an_error_value(cell, text) else cell for cell in cells]
    return cells


def _is_an_error_value(cell: str, line: str) -> bool:
    # Where a row has quotes round its texts alone, as `stats` writes it, they show a real name.
    is_quoted_as_text = line[0].isdigit() and f'"{cell}"' in line
    return bool(_ERROR_VALUE.fullmatch(cell)) and not is_quoted_as_text

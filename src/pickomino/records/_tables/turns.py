"""Read a table with a row for each turn, one row at a time."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..._core.table import MAX_PLAYERS
from ..._core.values.errors import ParseError
from ..._core.values.rules import PRESETS
from ..._core.words.vocabulary import Said, what_is_said
from .._building.draft import PlacedText, TurnLine
from .._errors import Place
from .._files.workbook import ErrorValue
from .._limits import MAX_REPEATED, TOO_LONG_TO_REPEAT
from .._record import USUAL_TAGS
from .._text.draft_builder import DraftBuilder
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import GAME_HEADERS, classify_line, key_for_word
from .._text.quoting import is_among, tidy_name
from .._text.turns import is_move
from .labels import (
    NAME_IS_MISSING,
    NUMBER,
    ROWS_ARE_APART,
    comparable,
    empty_above,
    failed_formula,
    preset_in_wrong_column,
    two_values,
)
from .turn_columns import TurnColumns, count_filled
from .words import NAME_KINDS

_HAS_ENDED = re.compile(r"(?i)(?:(?:take|took|steal|stole)s?[ ,]++[0-9]++|bust\w*+|^[0-9]{2})\.?$")


class TurnRow(NamedTuple):
    at: Place
    cells: Sequence[str]

    def cell(self, position: int) -> str:
        """Return the stripped cell at `position`, or raise `ParseError` if its formula failed."""
        cell = self.cells[position] if position < len(self.cells) else ""
        if isinstance(cell, ErrorValue):
            raise ParseError(failed_formula(cell))
        return cell.strip()

    def first_of(self, positions: Sequence[int]) -> str:
        """Return the cell at the first of these positions, or "" if there are none."""
        return self.cell(positions[0]) if positions else ""


class TableOfTurns:
    """Puts each row into the draft of its game, which the splitter holds."""

    def __init__(self, columns: TurnColumns, splitter: GameSplitter) -> None:
        """Prepare to read rows of turns with these columns into the games of `splitter`."""
        self._columns, self._splitter = columns, splitter
        self._game: DraftBuilder | None = None
        find = columns.positions_of
        self._labels, self._game_columns = find("game", "date", "table", "period"), find("game")
        self._mover, self._number = find(*NAME_KINDS)[:1], find("turn", "number", "round")[:1]
        self._steps = sorted(find("dice")) + sorted(find("move")) + find("tile")
        self._comments = find("comment")
        self._headers = {
            kind: position
            for kind in ("rules", "start", "table", *USUAL_TAGS, "players")
            for position in find(kind)[:1]
            if position not in self._mover + self._number
        }
        self._known = {position for position, kind in enumerate(columns.kinds) if kind}
        self._last_named = max(n for n, name in enumerate(columns.names) if name.strip())
        self._labels_above: dict[int, str] = {}  # An empty label means the one above it.
        self._games_seen = _CompactSet()

    def is_text(self, row: TurnRow, text: str) -> bool:
        """Return whether a row is no turn, but a line such as "players: Ann, Bob" or a lone cell.

        `text` is the same row as one line.
        """
        is_one_cell = count_filled(row.cells) < 2
        first = next((cell for cell in row.cells if cell.strip()), "")
        if is_one_cell or not key_for_word(first.partition(":")[0]):
            return is_one_cell
        line = classify_line((row.at.line, text), self._splitter.names, typed=True)
        has_a_move = any(is_move(cell) for cell in row.cells if not cell.strip().isdigit())
        return bool(line.key and (line.is_marked or not has_a_move))

    def add(self, row: TurnRow) -> None:
        """Add the row's turn to its game. A fault in the row becomes that game's fault."""
        try:
            self._add_turn(row)
        except ParseError as error:
            self._game = self._game or self._splitter.open_game(row.at)
            self._game.draft.fail(row.at, error)

    def _add_turn(self, row: TurnRow) -> None:
        game = self._game_of(row)
        self._read_headers(game, row)
        steps, remarks = self._steps_and_remarks(row)
        number = NUMBER.fullmatch(row.first_of(self._number))
        name = self._mover_of(row, game)
        if not steps and game.draft.body and not name:
            return
        game.add_turn(TurnLine(row.at, int(number[1]) if number else None, name, steps))
        for text in [self._comment_at(row, position) for position in self._comments] + remarks:
            for line in filter(None, map(str.strip, text.split("\n"))):
                game.draft.add_comment(line)

    def _game_of(self, row: TurnRow) -> DraftBuilder:
        """Return the game that the row belongs to, and open a new one if the row starts one."""
        has_changed, above = self._has_a_new_label(row), self._splitter.game
        if not above:
            is_new = True
        elif above is self._game:
            is_new = has_changed or above.is_ended
        else:  # That game began as text, or in another table.
            is_new = above.has_result or (bool(self._labels) and not above.has_only_headers)
        if not is_new:
            self._game = self._splitter.current_game(row.at)
            return self._game
        self._game = self._splitter.open_game(row.at)
        labels = frozenset((n, comparable(cell)) for n, cell in self._labels_above.items())
        if labels and not self._games_seen.add(labels):
            self._game.draft.fail(row.at, ROWS_ARE_APART)
        return self._game

    def _has_a_new_label(self, row: TurnRow) -> bool:
        """Remember the row's game number, date and table, and return whether any has changed."""
        has_changed, newly_filled = False, None
        has_a_number = any(position in self._labels_above for position in self._game_columns)
        for position in self._labels:
            cell, above = row.cell(position), self._labels_above.get(position, "")
            if cell and cell != above:
                if len(cell) > MAX_REPEATED:
                    raise ParseError(TOO_LONG_TO_REPEAT)
                has_changed |= bool(above) and comparable(cell) != comparable(above)
                newly_filled = newly_filled if above else position
                self._labels_above[position] = cell
        if newly_filled is not None and self._game and not (has_changed or has_a_number):
            raise ParseError(empty_above(self._columns.names[newly_filled]))
        return has_changed

    def _read_headers(self, game: DraftBuilder, row: TurnRow) -> None:
        """Copy a row's rules, tags and players to the game; raise `ParseError` on a conflict."""
        draft = game.draft
        for key, position in self._headers.items():
            value = row.cell(position) or self._labels_above.get(position, "")
            given = draft.headers[key].text if key in draft.headers else draft.tags.get(key)
            if not value or value == given:
                continue
            if given is not None and comparable(value) != comparable(given):
                raise ParseError(two_values(given, value, self._columns.names[position]))
            if given is None and key not in GAME_HEADERS:
                draft.tags[key] = value
            elif given is None:
                draft.headers[key] = PlacedText(value, row.at)
                if key == "players":
                    game.read_players()
        for position, cell in enumerate(row.cells):
            if position not in self._known and cell.strip().lower() in PRESETS:
                raise ParseError(preset_in_wrong_column(cell))

    def _mover_of(self, row: TurnRow, game: DraftBuilder) -> str | None:
        """Return the name of the player whose turn is in this row, or `None` if the row has none.

        In the first round of a game without a list of players, a new name is added to its players.
        """
        draft, name = game.draft, row.first_of(self._mover)
        if name and (exact := row.cells[self._mover[0]]) in draft.names:
            return exact
        name = tidy_name(name)
        is_first_round = draft.turns == len(draft.names) <= MAX_PLAYERS
        if "players" not in draft.headers and is_first_round:
            if not name and len(draft.names) < 2:
                raise ParseError(NAME_IS_MISSING)
            if name and not is_among(name, draft.names):
                draft.names += (name,)
        return name or None

    def _steps_and_remarks(self, row: TurnRow) -> tuple[str, list[str]]:
        """Return a row's dice, moves and tile joined by commas, and any remarks after a `#`."""
        last = self._last_named
        # Steps in the last column, typed with commas and no quotes, run on into unnamed cells.
        unnamed = range(last + 1, len(row.cells)) if last in self._steps else ()
        steps: list[str] = []
        remarks: list[str] = []
        for position in (*self._steps, *unnamed):
            if position > last and (remarks or _HAS_ENDED.search(", ".join(steps[-2:]))):
                break
            cell, _, remark = row.cell(position).partition("#")
            number = NUMBER.fullmatch(cell.strip()) if cell[:1].isdigit() else None
            step = number[1] if number else re.sub("[\n|]", ",", cell.strip())
            said = what_is_said(steps[-1].rpartition(",")[2], ()) if steps and number else None
            is_repeated_tile = said and said.verb in ("take", "steal") and said.value == step
            if said in (Said("take"), Said("steal")):
                steps[-1] += f" {step}"
            elif step and not is_repeated_tile:
                steps.append(step)
            remarks += [remark] if remark else []
        return ", ".join(steps), remarks

    def _comment_at(self, row: TurnRow, position: int) -> str:
        """Return the comment in the row's cell at this position.

        In the table's last column, any further cells to the right are joined to it by commas.
        """
        if position == len(self._columns.names) - 1 and row.cell(position):
            return ",".join(row.cells[position:]).rstrip(",")
        return row.cell(position)


class _CompactSet:
    """A set that keeps only the hash of each item, in eight bytes."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))

    def add(self, item: object) -> bool:
        """Add the item, and return whether it is new."""
        bucket = self._buckets[(code := hash(item)) % 2**10]
        is_new = code not in bucket
        bucket.append(code)
        return is_new

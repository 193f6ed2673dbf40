"""A table with a row for each turn."""

from __future__ import annotations

import re

from ..._core.table import MAX_PLAYERS
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import Said, what_is_said
from .._building.draft import TurnLine
from .._text.draft_builder import DraftBuilder
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import Line
from .._text.quoting import is_among, tidy_name
from .._text.turns import is_move
from .columns import Columns, count_filled
from .table import NUMBER, Row, Table

_HAS_ENDED = re.compile(r"(?i)(?:(?:take|took|steal|stole)s?[ ,]++[0-9]++|bust\w*+|^[0-9]{2})\.?$")


class Turns(Table):
    def __init__(self, columns: Columns, layout: GameSplitter) -> None:
        super().__init__(columns, layout)
        self._mover = columns.of("name", "players", "first name")
        self._number = columns.of("turn", "number", "round")[:1]
        self._steps = sorted(columns.of("dice")) + sorted(columns.of("move")) + columns.of("tile")
        self._comments = columns.of("comment")
        headers = self.headers | self.first_of("players")
        self.headers = {k: n for k, n in headers.items() if n not in self._mover[:1] + self._number}
        self._last = max(index for index, name in enumerate(columns.names) if name.strip())

    def is_no_row(self, line: Line, row: Row) -> bool:
        is_a_turn = any(is_move(cell) for cell in row.cells if not cell.strip().isdigit())
        return count_filled(row.cells) < 2 or bool(line.key and (line.is_marked or not is_a_turn))

    def read(self, row: Row) -> None:
        game = self._game_of(row)
        self.read_headers(game, row)
        steps, remarks = self._steps_in(row)
        number = NUMBER.fullmatch(row.first(self._number))
        name = self._name_in(row, game)
        if not steps and game.draft.body and not name:
            return
        turn = TurnLine(row.at, int(number[1]) if number else None, name, steps)
        game.add_turn(turn)
        self.read_comments(game, [self._comment_in(row, n) for n in self._comments] + remarks)

    def _game_of(self, row: Row) -> DraftBuilder:
        has_changed, above = self.keys_change(row), self.layout.game
        if above is self.game:
            is_new = has_changed or not above or above.is_ended
        else:  # It began as text, or in another table.
            is_new = (
                not above or above.has_result or (bool(self.keys) and not above.has_only_headers)
            )
        if not is_new:
            self.game = self.layout.current_game(row.at)
            return self.game
        self.check_together(game := self.open_game(row), row)
        return game

    def _name_in(self, row: Row, game: DraftBuilder) -> str | None:
        """Without a list of players, the first round gives them."""
        draft, name = game.draft, row.first(self._mover)
        if name and (exact := row.cells[self._mover[0]]) in draft.names:
            return exact
        name = tidy_name(name)
        if "players" not in draft.headers and draft.turns == len(draft.names) <= MAX_PLAYERS:
            if not name and len(draft.names) < 2:
                raise ParseError(Phrase("the player's name is missing"))
            if name and not is_among(name, draft.names):
                draft.names += (name,)
        return name or None

    def _steps_in(self, row: Row) -> tuple[str, list[str]]:
        """And the remarks after a `#` among them. A last move may run on into unnamed cells."""
        runs_on = range(self._last + 1, len(row.cells)) if self._last in self._steps else ()
        steps: list[str] = []
        remarks: list[str] = []
        for index in (*self._steps, *runs_on):
            if index > self._last and (remarks or _HAS_ENDED.search(", ".join(steps[-2:]))):
                break
            cell, _, remark = row.cell(index).partition("#")
            number = NUMBER.fullmatch(cell.strip()) if cell[:1].isdigit() else None
            step = number[1] if number else re.sub("[\n|]", ",", cell.strip())
            said = what_is_said(steps[-1].rpartition(",")[2], ()) if steps and number else None
            if said in (Said("take"), Said("steal")):
                steps[-1] += f" {step}"
            elif step and not (said and said.verb in ("take", "steal") and said.value == step):
                steps.append(step)
            remarks += [remark] if remark else []
        return ", ".join(steps), remarks

    def _comment_in(self, row: Row, index: int) -> str:
        """One in the last column may hold commas, though it has no quotes."""
        is_last = index == len(self.columns.names) - 1
        return (
            ",".join(row.cells[index:]).rstrip(",")
            if is_last and row.cell(index)
            else row.cell(index)
        )

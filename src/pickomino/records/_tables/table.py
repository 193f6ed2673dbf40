"""What all tables share: how their rows fall into games, and the columns of headers."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.values.rules import PRESETS
from ..._core.words.language import Phrase
from .._building.draft import PlacedText
from .._errors import Place
from .._files.workbook import UNCOMPUTED, Uncomputed
from .._limits import MAX_REPEATED, TOO_LONG_TO_REPEAT
from .._record import USUAL_TAGS
from .._text.draft_builder import DraftBuilder
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import GAME_HEADERS, Line
from .._text.quoting import comparable_name
from .columns import OTHER_KINDS, Columns, count_filled

NUMBER = re.compile(r"(?:[^\W\d]++ |[#(])?([0-9]{1,9})(?:[.,]0++|[.):])?")


class Row(NamedTuple):
    at: Place
    cells: Sequence[str]
    below: Callable[[], Iterable[list[str]]]
    """The cells of the next few rows."""
    follows_a_gap: bool = False

    def label(self) -> str:
        """The first cell that is filled."""
        return next((cell for cell in self.cells if cell.strip()), "")

    def is_last(self) -> bool:
        return all(count_filled(row) < 2 for row in self.below())

    def cell(self, index: int) -> str:
        cell = self.cells[index] if index < len(self.cells) else ""
        if isinstance(cell, Uncomputed):
            raise ParseError(UNCOMPUTED)
        return cell.strip()

    def first(self, indexes: Sequence[int]) -> str:
        return self.cell(indexes[0]) if indexes else ""


class Table:
    """As it stands, it is a table of no shape, whose rows are passed over."""

    def __init__(self, columns: Columns, layout: GameSplitter) -> None:
        self.columns, self.layout = columns, layout
        self.game: DraftBuilder | None = None
        # The columns that tell games apart, and those that hold headers, by kind.
        self.keys = columns.of("game", "date", "table", "period")
        self.game_columns = columns.of("game")
        self.headers = self.first_of("rules", "start", "table", *USUAL_TAGS)
        self._known = {n for n, kind in enumerate(columns.kinds) if kind not in OTHER_KINDS}
        self._above: dict[int, str] = {}  # What an empty cell of a key repeats.
        self._seen = _Seen()

    def add(self, row: Row) -> None:
        try:
            self.read(row)
        except ParseError as error:
            (self.game or self.open_game(row)).draft.fail(row.at, error)

    def read(self, row: Row) -> None:
        """Put the row into its game, which is then `self.game`."""

    def is_no_row(self, line: Line, row: Row) -> bool:
        """Whether a line with one cell, or with a header's word in its first, is text."""
        return False

    def first_of(self, *kinds: str) -> dict[str, int]:
        return {
            kind: self.columns.kinds.index(kind) for kind in kinds if kind in self.columns.kinds
        }

    def keys_change(self, row: Row) -> bool:
        has_changed, begun = False, None
        has_a_number = any(index in self._above for index in self.game_columns)
        for index in self.keys:
            if (cell := row.cell(index)) and cell != (above := self._above.get(index, "")):
                if len(cell) > MAX_REPEATED:
                    raise ParseError(TOO_LONG_TO_REPEAT)
                has_changed |= bool(above) and _compared(cell) != _compared(above)
                begun = begun if above else index
                self._above[index] = cell
        if begun is not None and self.game and not (has_changed or has_a_number):
            cause = Phrase(
                "the column {column} is empty above, so this row may or may not start a game: fill"
                " it in from each game's first row",
                column=shown(self.columns.names[begun]),
            )
            raise ParseError(cause)
        return has_changed

    def open_game(self, row: Row) -> DraftBuilder:
        self.game = self.layout.open_game(row.at)
        return self.game

    def check_together(self, game: DraftBuilder, row: Row) -> None:
        """At a game's first row."""
        key = frozenset((index, _compared(cell)) for index, cell in self._above.items())
        if key and not self._seen.add(key):
            cause = Phrase(
                "this game has rows further up: keep a game's rows together, or tell the games"
                " apart by number or date"
            )
            game.draft.fail(row.at, cause)

    def read_headers(self, game: DraftBuilder, row: Row) -> None:
        draft = game.draft
        for key, index in self.headers.items():
            value = row.cell(index) or self._above.get(index, "")
            given = draft.headers[key].text if key in draft.headers else draft.tags.get(key)
            if not value or value == given:
                continue
            if given is not None and _compared(value) != _compared(given):
                cause = Phrase(
                    "one game cannot have both {first} and {second} in the column {column}: a"
                    " column 'game' tells games apart",
                    first=shown(given),
                    second=shown(value),
                    column=shown(self.columns.names[index]),
                )
                raise ParseError(cause)
            if given is None and key not in GAME_HEADERS:
                draft.tags[key] = value
            elif given is None:
                draft.headers[key] = PlacedText(value, row.at)
                if key == "players":
                    game.read_players()
        for index, cell in enumerate(row.cells):
            if index not in self._known and cell.strip().lower() in PRESETS:
                cause = Phrase("{cell} is a preset: name its column 'rules'", cell=shown(cell))
                raise ParseError(cause)

    def read_comments(self, game: DraftBuilder, texts: Sequence[str]) -> None:
        for text in texts:
            for line in filter(None, map(str.strip, text.split("\n"))):
                game.draft.add_comment(line)


def _compared(cell: str) -> str:
    number = NUMBER.fullmatch(cell) if cell[:1].isdigit() else None
    return str(int(number[1])) if number else comparable_name(cell)


class _Seen:
    """A set that takes eight bytes for each game."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))

    def add(self, key: object) -> bool:
        """Returns whether it is new."""
        bucket = self._buckets[(code := hash(key)) % 2**10]
        is_new = code not in bucket
        bucket.append(code)
        return is_new

"""Tables of results, with a row for each player or for each game."""

from __future__ import annotations

import re
from collections import Counter

from ..._core.support.arguments import shown
from ..._core.table import MAX_PLAYERS, MIN_PLAYERS
from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import plain, words_for
from .._building.draft import NotedResult, PlacedText
from .._text.draft_builder import DraftBuilder
from .._text.error_hints import count_cell_separators
from .._text.game_splitter import GameSplitter
from .._text.line_kinds import Line, LineKind
from .._text.quoting import is_among, quoted, tidy_name
from .._text.results import parse_named_scores, scores_by_seat
from .columns import DASH, SCORE, Columns, count_filled, is_a_total, meanings_of
from .table import Row, Table

_PLACE = re.compile(r"[=#T]?([0-9]{1,2})(?:[.,]0++|\.|=|st|nd|rd|th|e|er|re|ère|ème|de|ste)?")
_SUMMARIES = {"total", "tally", "place", "worms", "scores"}


class Results(Table):
    def __init__(self, columns: Columns, layout: GameSplitter) -> None:
        super().__init__(columns, layout)
        self.worms = columns.of("worms", "scores")
        self.winner, self.comments = columns.of("winner"), columns.of("comment")
        self.labels = columns.of("game", "date", "table", "round", "period", "number", "turn")

    def is_no_row(self, line: Line, row: Row) -> bool:
        if line.kind is LineKind.RESULT:
            return len(parse_named_scores(line.value)) > 1 and (
                line.is_marked or count_filled(row.cells) == 1
            )
        is_a_header = (
            line.kind in (LineKind.HEADER, LineKind.TAG) and line.is_marked and bool(line.value)
        )
        has_other_cells = (
            count_filled(row.cells) == 1 and count_cell_separators("".join(row.cells)) > 1
        )
        return is_a_header or has_other_cells or line.kind is LineKind.COMMENT

    def is_a_summary(self, row: Row) -> bool:
        """By its first cell, or by the one that would give its game or date."""
        labels = [row.label(), *(row.cells[n] for n in self.labels if n < len(row.cells))]
        return any(
            is_a_total(cell) or _SUMMARIES.intersection(meanings_of(cell)) for cell in labels
        )

    def open_result(self, row: Row) -> tuple[DraftBuilder, NotedResult]:
        game, noted = self.open_game(row), NotedResult(row.at)
        game.draft.add(noted)
        game.has_result = game.has_scores = True
        return game, noted


class RowForAPlayer(Results):
    def __init__(self, columns: Columns, layout: GameSplitter) -> None:
        super().__init__(columns, layout)
        if not self.game_columns:
            self.keys += columns.of("round")
        self.keys = self.keys or columns.of("number")
        self._name = columns.of("first name")[:1] + columns.of("name", "players")[:1]
        self._place, self._tile, self._how = map(columns.of, ("place", "tile", "how"))
        self._noted: NotedResult | None = None
        self._players_above_a_gap = 0

    def read(self, row: Row) -> None:
        name, worms = tidy_name(" ".join(map(row.cell, self._name))), row.first(self.worms)
        if any("total" in meanings_of(cell) for cell in (row.label(), *map(row.cell, self.labels))):
            return
        if self.keys_change(row) or self.game is not self.layout.game:
            self._noted = self.game = None
            self._players_above_a_gap = 0
        elif row.follows_a_gap and self._noted and self._players_above_a_gap < MIN_PLAYERS:
            self._players_above_a_gap = len(self._noted.scores)
        if DASH.fullmatch(worms) or not (name or worms) or self._is_the_games_total(name, row):
            return
        if not (self.game and self._noted):
            self.game, self._noted = self.open_result(row)
            self.check_together(self.game, row)
        game = self.layout.current_game(row.at)
        self.read_headers(game, row)
        self._add_player(name, game)
        self._add_result(name, row, self._noted)
        self.read_comments(game, list(map(row.cell, self.comments)))

    def _is_the_games_total(self, name: str, row: Row) -> bool:
        if not self._noted or row.first(self._place) or (name and not is_a_total(name)):
            return False
        return len(self._noted.scores) > 1 and row.first(self.worms) == str(sum(self._noted.scores))

    def _add_player(self, name: str, game: DraftBuilder) -> None:
        names = game.draft.names
        if not name:
            raise ParseError(Phrase("the player's name is missing"))
        above, below = self._players_above_a_gap, len(names) + 1 - self._players_above_a_gap
        if min(above, below) >= MIN_PLAYERS and not self.game_columns:
            cause = Phrase(
                "an empty row stands among these players: remove it if they played one game, or"
                " tell the games apart by a column 'game'"
            )
            raise ParseError(cause)
        if name in names or len(names) == MAX_PLAYERS:
            cause = Phrase(
                "{name} does not fit into the game above: a column 'game' tells games apart",
                name=shown(name),
            )
            raise ParseError(cause)
        game.draft.names += (name,)

    def _add_result(self, name: str, row: Row, noted: NotedResult) -> None:
        noted.scores.append(score_in(row.first(self.worms), name))
        noted.places.append(self._number_in(row, self._place, _PLACE))
        noted.tiles.append(
            self._number_in(row, self._tile, re.compile(r"([0-9]{1,3})(?:[.,]0++)?"))
        )
        noted.is_resigned |= plain(row.first(self._how)) in words_for("resign")
        mark = row.first(self.winner)
        if plain(mark) in words_for("yes") + words_for("won") + words_for(
            "winner"
        ) and not is_among(mark, [name]):
            mark = quoted(name)
        elif plain(mark) in words_for("no") or DASH.fullmatch(mark):
            mark = ""
        if mark:
            noted.winners.append(PlacedText(mark, row.at))

    def _number_in(self, row: Row, indexes: list[int], pattern: re.Pattern[str]) -> int:
        """0 for none."""
        cell = row.first(indexes)
        if number := pattern.fullmatch(cell):
            return int(number[1])
        if cell and not DASH.fullmatch(cell):
            column = shown(self.columns.names[indexes[0]])
            cause = Phrase(
                "{cell} in the column {column} is no number", cell=shown(cell), column=column
            )
            raise ParseError(cause)
        return 0


class RowForAGame(Results):
    """With a list of players and one of scores."""

    def __init__(self, columns: Columns, layout: GameSplitter) -> None:
        super().__init__(columns, layout)
        self.headers |= self.first_of("players")

    def read(self, row: Row) -> None:
        self.game = None
        if self.is_a_summary(row):
            return
        self.keys_change(row)
        if scores := row.first(self.worms):
            game, noted = self.read_game(row)
            draft = game.draft
            draft.names = draft.names or tuple(name for name, _ in parse_named_scores(scores))
            self.set_scores(noted, scores_by_seat(scores, draft.names))

    def read_game(self, row: Row) -> tuple[DraftBuilder, NotedResult]:
        game, noted = self.open_result(row)
        self.read_headers(game, row)
        self.read_comments(game, list(map(row.cell, self.comments)))
        if (winner := row.first(self.winner)) and not DASH.fullmatch(winner):
            noted.winners.append(PlacedText(winner, row.at))
        return game, noted

    def set_scores(self, noted: NotedResult, scores: list[int]) -> None:
        noted.scores, noted.places, noted.tiles = scores, [0] * len(scores), [0] * len(scores)


class ColumnForAPlayer(RowForAGame):
    def __init__(self, columns: Columns, layout: GameSplitter) -> None:
        super().__init__(columns, layout)
        self.headers.pop("players", None)
        names = enumerate(tidy_name(name.strip(" :*")) for name in columns.names)
        self._players = {index: name for index, name in names if name and not columns.kinds[index]}
        self._holds_text: dict[int, bool] = {}  # By the first cell that a column fills.
        self._sums: Counter[int] = Counter()
        self._games = 0
        self._is_below_totals = False

    def read(self, row: Row) -> None:
        self.game = None
        if self.is_a_summary(row):
            self._is_below_totals = True
            return
        self.keys_change(row)
        scores = self._scores_in(row)
        labels = "".join(map(row.cell, self.labels))
        if not scores or (not labels and self._are_the_sums(scores) and row.is_last()):
            return
        if self._is_below_totals and not re.search("[0-9]", labels):
            raise ParseError(Phrase("below a row of totals, a game needs its number or its date"))
        self._is_below_totals = False
        self._games += 1
        self._sums.update(scores)
        game, noted = self.read_game(row)
        game.draft.names = tuple(self._players[index] for index in scores)
        self.set_scores(noted, list(scores.values()))

    def _are_the_sums(self, scores: dict[int, int]) -> bool:
        are_sums = all(score == self._sums[index] for index, score in scores.items())
        return self._games > 1 and are_sums and sum(scores.values()) == self._sums.total()

    def _scores_in(self, row: Row) -> dict[int, int]:
        """By column. One that starts with words is no player's, and must hold no score."""
        scores = {}
        for index in filter(self._players.__contains__, range(len(row.cells))):
            cell, name = row.cell(index), self._players[index]
            if not cell or DASH.fullmatch(cell):
                continue
            if not self._holds_text.setdefault(index, bool(re.match(r"[^\W\d]", cell))):
                scores[index] = score_in(cell, name)
            elif SCORE.fullmatch(cell):
                cause = Phrase(
                    "the column {column} holds both words and scores: leave the cell of a player"
                    " who did not play empty",
                    column=shown(name),
                )
                raise ParseError(cause)
        return scores


def score_in(cell: str, name: str) -> int:
    if score := SCORE.fullmatch(cell):
        return -int(score[2]) if score[1] else int(score[2])
    hint = Phrase("give the worms as a whole number, or a dash for one who did not play")
    if not cell:
        raise ParseError(
            Phrase("there is no score for {names}: {cause}", names=shown(name), cause=hint)
        )
    raise ParseError(
        Phrase(
            "{cell} is no score for {name}: {cause}", cell=shown(cell), name=shown(name), cause=hint
        )
    )

"""Turn the games of any shape into drafts of records."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator

import attrs

from ...._core.values.errors import ParseError
from ..._building.draft import Draft, NotedResult, PlacedText
from ..._errors import NotTextError, Place
from ..._text.draft_builder import DraftBuilder
from ..._text.game_splitter import GameSplitter
from ..._text.line_kinds import GAME_HEADERS, classify_line
from ..._text.quoting import quoted
from ..doubts import new_column_error
from .grid import Grid
from .reading import Fault, NotedGame, Reading
from .table import Column, Table


@attrs.define
class _ResultInTable(NotedResult):
    table: Table = attrs.field(kw_only=True)
    fault: Fault | None = attrs.field(kw_only=True)


def drafts_of(grid: Grid, readings: Iterable[Reading], splitter: GameSplitter) -> Iterator[Draft]:
    """Yield an unchecked draft of a record for each game in `readings`, the tables of one sheet.

    `splitter` parses the lines of text above each table, and gives their title and tags to its
    games.
    """
    comments = deque(grid.comments)
    for reading in readings:
        block = reading.table.block
        for row in block.heading:
            splitter.add(classify_line((row.number, row.text), splitter.names, typed=True))
        splitter.open_table(Place(block.first_row), of_results=True)
        if fault := splitter.heading_fault(NotTextError):
            splitter.refuse(Place(block.first_row), fault)  # The names may be garbled too.
            return
        next_lines = [game.line for game in reading.games[1:]] + [block.last_row + 2]
        for game, next_line in zip(reading.games, next_lines, strict=True):
            builder = splitter.open_game(Place(game.line))
            _fill(builder, game, reading.table)
            while comments and comments[0][0] < next_line:
                builder.draft.add_comment(comments.popleft()[1])
            yield from splitter.pop_finished()
        splitter.finish()
        yield from splitter.pop_finished()


def with_advice_on_a_column(
    error: ParseError, draft: Draft, is_sound: Callable[[Draft], bool]
) -> ParseError:
    """Return a `ColumnError` if one column of a spreadsheet caused the draft's error, or `error`.

    `is_sound` says whether a changed draft gives a valid record.
    """
    result = draft.body[0] if draft.body else None
    if not isinstance(result, _ResultInTable):
        return error
    if result.fault and result.fault.line == error.line:  # Not a fault above the table.
        column = result.fault.column
    else:
        column = _column_that_spoils(draft, result, is_sound)
    if column is None:
        return error
    without_it = result.table.choices_for_columns([column], "ignore")
    return new_column_error(error, result.table.column_in_words(column), without_it)


def _column_that_spoils(
    draft: Draft, result: _ResultInTable, is_sound: Callable[[Draft], bool]
) -> Column | None:
    """Return the column of places, tiles, winners or rules without which the draft is sound."""
    nothing = [0] * len(result.scores)
    without_rules = {key: value for key, value in draft.headers.items() if key != "rules"}
    drafts_without = {
        "place": attrs.evolve(draft, body=[attrs.evolve(result, places=nothing)]),
        "tile": attrs.evolve(draft, body=[attrs.evolve(result, tiles=nothing)]),
        "winner": attrs.evolve(draft, body=[attrs.evolve(result, winners=[])]),
        "rules": attrs.evolve(draft, headers=without_rules),
    }
    columns = [column for kind in drafts_without for column in result.table.of_kind(kind)[:1]]
    return next((column for column in columns if is_sound(drafts_without[column.kind])), None)


def _fill(builder: DraftBuilder, game: NotedGame, table: Table) -> None:
    """Copy a game's names, result, tags, comments and fault from a table into `builder.draft`."""
    draft, at, nothing = builder.draft, Place(game.line), [0] * len(game.names)
    winners = [PlacedText(text, Place(line)) for line, text in game.winners]
    best = max(game.scores) if game.marked and not winners else None
    winners += [
        PlacedText(quoted(game.names[n]), at) for n in game.marked if game.scores[n] == best
    ]
    places, tiles = list(game.places or nothing), list(game.tiles or nothing)
    draft.add(
        _ResultInTable(
            at, game.scores, places, tiles, winners, game.is_resigned, table=table, fault=game.fault
        )
    )
    draft.names = tuple(game.names)
    builder.has_result = builder.has_scores = True
    for key, value in game.headers.items():
        if key in GAME_HEADERS:
            draft.headers[key] = PlacedText(value, at)
        else:
            draft.tags[key] = value
    for comment in game.comments:
        draft.add_comment(comment)
    if game.fault:
        draft.fail(Place(game.fault.line), game.fault.cause)

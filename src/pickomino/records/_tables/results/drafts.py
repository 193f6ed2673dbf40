"""Turn the games of any shape into drafts of records."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator

import attrs

from ...._core.words.language import Phrase
from ..._building.draft import Draft, NotedResult, PlacedText
from ..._errors import NotTextError, Place
from ..._text.draft_builder import DraftBuilder
from ..._text.game_splitter import GameSplitter
from ..._text.line_kinds import GAME_HEADERS, classify_line
from ..._text.quoting import quoted
from .grid import Grid
from .reading import NotedGame, Reading
from .table import Table


@attrs.define
class _ResultInTable(NotedResult):
    table: Table = attrs.field(kw_only=True)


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


def hint_about_a_column(draft: Draft, is_sound: Callable[[Draft], bool]) -> Phrase | None:
    """Return advice to ignore the column that makes a game from a spreadsheet faulty, or `None`.

    The draft is tried without its places, tiles, winner and rules in turn. `is_sound` says whether
    such a changed draft gives a valid record.
    """
    result = draft.body[0] if draft.body else None
    if not isinstance(result, _ResultInTable):
        return None
    nothing = [0] * len(result.scores)
    without_rules = {key: value for key, value in draft.headers.items() if key != "rules"}
    drafts_without = {
        "place": attrs.evolve(draft, body=[attrs.evolve(result, places=nothing)]),
        "tile": attrs.evolve(draft, body=[attrs.evolve(result, tiles=nothing)]),
        "winner": attrs.evolve(draft, body=[attrs.evolve(result, winners=[])]),
        "rules": attrs.evolve(draft, headers=without_rules),
    }
    columns = [column for kind in drafts_without for column in result.table.of_kind(kind)[:1]]
    blamed = next((column for column in columns if is_sound(drafts_without[column.kind])), None)
    return result.table.hint_to_ignore(blamed) if blamed else None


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
        _ResultInTable(at, game.scores, places, tiles, winners, game.is_resigned, table=table)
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
        draft.fail(Place(game.fault[0]), game.fault[1])

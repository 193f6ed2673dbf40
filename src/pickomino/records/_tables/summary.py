"""Say in a line or two what was read from a spreadsheet, and what was left out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from ..._core.support.arguments import shown, wrong_type
from ..._core.words.language import Counted, Phrase
from .._archives import Entry
from .left_out import LeftOut, part_with_reason

_MOST_NAMES_SHOWN = 10
_MOST_PARTS_SHOWN = 5


@final
class TableSummary:
    """Collects what :func:`scan` reads and leaves out of a spreadsheet, to tell it to a user.

    >>> import io
    >>> from pickomino import records
    >>> table = io.StringIO("Game,Ann,Bob\\n1,9,7\\n2,4,12\\nTotal,13,19")
    >>> summary = records.TableSummary()
    >>> for entry in records.scan(table, on_left_out=summary.add):
    ...     summary.add(entry)
    >>> print(*summary.describe(), sep="\\n")
    Found 2 games among 'Ann', 'Bob'.
    Left out: row 4 (totals or other summaries).
    """

    def __init__(self) -> None:
        self._game_count = 0
        self._names: dict[str, None] = {}  # These two are sets that keep their order.
        self._sheets: dict[str, None] = {}
        self._left_out: list[LeftOut] = []

    def add(self, item: Entry | LeftOut) -> None:
        """Add a game that was found, or a part of a spreadsheet that was skipped, to the summary.

        A game is ignored unless it comes from a table of final scores.
        """
        if isinstance(item, LeftOut):
            self._left_out.append(item)
        elif not isinstance(item, Entry):
            raise wrong_type("the item", "an Entry or a LeftOut", item)
        elif item.is_from_a_table_of_results:
            self._game_count += 1
            self._names.update(dict.fromkeys(item.names))
            if item.sheet is not None:
                self._sheets[item.sheet] = None

    def describe(self, language: str = "en") -> tuple[str, ...]:
        """Return up to two lines: "Found 2 games among ..." and "Left out: ...", if they apply."""
        lines = [self._games_found()] if self._game_count else []
        if self._left_out:
            parts = _shortened(list(map(part_with_reason, self._left_out)), _MOST_PARTS_SHOWN)
            lines.append(Phrase("Left out: {parts}.", parts=parts))
        return tuple(line.say(language) for line in lines)

    def _games_found(self) -> Phrase:
        games = Counted("{count} game", "{count} games", count=self._game_count)
        names = _shortened(list(map(shown, self._names)), _MOST_NAMES_SHOWN)
        if not self._sheets:
            return Phrase("Found {games} among {names}.", games=games, names=names)
        return Counted(
            "Found {games} among {names}, on the sheet {sheets}.",
            "Found {games} among {names}, on the sheets {sheets}.",
            count=len(self._sheets),
            games=games,
            names=names,
            sheets=_shortened(list(map(shown, self._sheets)), _MOST_PARTS_SHOWN),
        )


def _shortened(items: Sequence[Phrase | str], most: int) -> Phrase | list[Phrase | str]:
    """Return the items as a list, or as "a, b and 3 more" if there are more than `most`."""
    if len(items) <= most:
        return list(items)
    return Phrase("{items} and {count} more", items=list(items[:most]), count=len(items) - most)

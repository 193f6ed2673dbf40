"""The games in a file, as they are written down: each a draft, or the text of its JSON."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeAlias

from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule
from ._building.builder import build
from ._building.draft import Draft
from ._files import reading, workbook
from ._json import splitting
from ._json.splitting import JsonText
from ._limits import MAX_BYTES, MAX_LINES, MAX_TITLE_LINES, TOO_LARGE, TOO_MANY_LINES
from ._record import SURROGATE
from ._tables.reader import TablesInText, games_in_workbook
from ._text.game_splitter import GameSplitter
from ._text.line_kinds import LineKind, classify_line, match_simple_turn
from ._text.lines import NumberedLine, TextLines
from ._text.saved_games import take_saved_game

Found: TypeAlias = Draft | JsonText

_MOST_LINES_PAST_A_FAULT = 2000  # This and the next bound the time that a damaged file costs.
_GAMES_SKIPPED = 4
_OPENING = re.compile(r"(?i)\{|(?:version|players|spieler|spelers|joueurs) ?:")
_HAS_CELLS = re.compile(r'(?!#[^,;\t|"]|\[\w+ ")[^:,;\t|]*+:?[" *]*+[,;\t|]')


def games_in(
    source: reading.Source, encoding: str | None, house_rules: Sequence[HouseRule]
) -> Iterator[Found]:
    with reading.opened(source) as stream:
        if isinstance(stream.head, bytes) and workbook.is_workbook(stream.head):
            yield from games_in_workbook(
                stream, partial(GameSplitter, partial(_is_over, house_rules))
            )
        else:
            lines = reading.whole_lines(reading.blocks(stream), encoding)
            yield from games_in_text(lines, encoding, house_rules)


def games_in_text(
    blocks: Iterable[str], encoding: str | None, house_rules: Sequence[HouseRule]
) -> Iterator[Found]:
    return _Text(TextLines(blocks), GameSplitter(partial(_is_over, house_rules)), encoding).games()


def _is_over(house_rules: Sequence[HouseRule], draft: Draft) -> bool:
    with suppress(ParseError):
        return build(draft, house_rules).game.is_terminal()
    return False


class _Text:
    def __init__(self, lines: TextLines, layout: GameSplitter, encoding: str | None) -> None:
        self._lines, self._layout, self._encoding = lines, layout, encoding
        self._csv = TablesInText(lines, layout)
        self._number = 1

    def games(self) -> Iterator[Found]:
        layout = self._layout
        try:
            while (yield from self._up_to_a_limit()):
                yield from layout.pop_finished()
                self._skip_to_an_opening()
            layout.finish()
        except ParseError as damage:  # Of the file itself, which ends here.
            layout.break_off(self._number, damage)
        yield from layout.pop_finished()

    def _up_to_a_limit(self) -> Generator[Found, None, bool]:
        """Returns whether a game was given up."""
        layout, game = self._layout, None
        size = count = past_a_fault = 0
        first = self._number
        kind = None
        for raw in self._lines:
            self._number, text = raw
            if (
                kind is LineKind.TURN
                and game
                and (turn := match_simple_turn(raw, game.draft.names))
            ):
                game.draft.add(turn)
            elif not self._csv.table and (saved := take_saved_game(raw, self._lines, layout)):
                yield from layout.pop_finished()
                yield saved
                game, kind, first, size, count = None, None, self._number, 0, 0
                continue
            elif splitting.OPENING.match(text):
                layout.finish()
                yield from layout.pop_finished()
                if (yield from self._json(text)):
                    return True
                game, kind, first, size, count = None, None, self._number, 0, 0
                continue
            elif (kind := self._add(raw)) is LineKind.END or layout.game is not game:
                yield from layout.pop_finished()
                game, first, size, count, past_a_fault = layout.game, raw[0], 0, 0, 0
            size += len(text) if text.isascii() else len(text.encode(errors="replace"))
            count += kind is not LineKind.BLANK
            past_a_fault += bool(game and game.draft.fault and kind)
            if size > MAX_BYTES or count > MAX_LINES:
                cause = TOO_LARGE if size > MAX_BYTES else TOO_MANY_LINES
                layout.break_off(first, ParseError(cause))
                return True
            if past_a_fault > _MOST_LINES_PAST_A_FAULT:
                layout.finish()
                return True
        return False

    def _add(self, raw: NumberedLine) -> LineKind | None:
        """Returns the line's kind, or `None` for a table's."""
        game, text = self._layout.game, raw[1]
        typed = not (game and game.awaits_end)
        fault = (
            None
            if text.isascii() or not SURROGATE.search(text)
            else reading.not_text(self._encoding)
        )
        if typed and self._csv.table and self._csv.take_row(raw, fault):
            return None
        line = classify_line(raw, self._layout.names, typed=typed)
        may_be_names = (
            typed and line.kind not in (LineKind.TURN, LineKind.BLANK) and _HAS_CELLS.match(text)
        )
        if may_be_names and self._csv.take_names(raw, fault):
            return None
        self._layout.add(line._replace(fault=fault) if fault else line)
        return line.kind

    def _json(self, first: str) -> Generator[Found, None, bool]:
        """Returns whether it is too large."""
        parts, above, size, line = [first], first, len(first), self._number
        try:
            for raw in self._lines:
                if size > MAX_BYTES or splitting.record_ends_between(above, raw[1]):
                    self._lines.put_back([raw])
                    break
                parts.append(raw[1])
                size += len(raw[1])
                above = above if raw[1].isspace() else raw[1]
        except ParseError:
            if above.endswith("}\n"):
                yield from self._checked(line, parts)
                self._number += sum(part.count("\n") for part in parts)
            raise
        if size > MAX_BYTES:
            yield JsonText(line, "", ParseError(TOO_LARGE))
            return True
        yield from self._checked(line, parts)
        return False

    def _checked(self, line: int, parts: list[str]) -> Iterator[JsonText]:
        for record in splitting.split_records(line, "".join(parts)):
            is_text = record.text.isascii() or not SURROGATE.search(record.text)
            yield record if is_text else record._replace(fault=reading.not_text(self._encoding))

    def _skip_to_an_opening(self) -> None:
        """And to the top of its paragraph, if it comes soon enough."""
        above: list[NumberedLine] = []
        size, self._csv.table = 0, None
        for raw in islice(self._lines, _GAMES_SKIPPED * MAX_LINES):
            if _OPENING.match(raw[1]):
                self._lines.put_back([*above, raw])
                return
            is_kept = raw[1].isspace() or 0 < len(above) <= MAX_TITLE_LINES
            above = [raw] if raw[1].isspace() else [*above, raw] if is_kept else []
            if (size := size + len(raw[1])) > _GAMES_SKIPPED * MAX_BYTES:
                break
        self._lines.close()

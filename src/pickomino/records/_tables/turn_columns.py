"""Recognise the row of names of a table of turns, and tell what each of its columns holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..._core.table import MIN_PLAYERS
from ..._core.values.rules import PRESETS
from ..._core.words.vocabulary import what_is_said
from .._text.line_kinds import key_for_word
from .._text.turns import is_move
from .results.cells import LOWEST_TILE, has_digit, score_in
from .results.grid import Grid
from .words import NAME_KINDS, SCORE_KINDS, meanings_of, parts_of

RowsBelow = Callable[[], list[list[str]]]
"""Returns the cells of the next few rows that are not empty."""

_HIGHEST_TOTAL = 60
_MOST_OF_A_KIND = 50  # So that a short row costs little below a vast row of names.
_NUMBERED_STEP = re.compile(r"(\D++)[0-9]{1,2}")


class TurnColumns(NamedTuple):
    """The row of names of a table of turns."""

    names: Sequence[str]
    kinds: list[str]
    """What each column holds, or "" if its name is no known word."""

    def positions_of(self, *kinds: str) -> list[int]:
        """Return the positions of the columns of these kinds, such as "dice", kind by kind."""
        found = [index for kind in kinds for index, each in enumerate(self.kinds) if each == kind]
        return found[:_MOST_OF_A_KIND]


def turn_columns_in(
    names: Sequence[str], rows_below: RowsBelow, grid: Grid, *, has_players: bool
) -> TurnColumns | None:
    """Return what each column holds if `names` is the header of a table of turns, or else `None`.

    `rows_below` returns the next few rows. If the game `has_players` listed already, the table
    needs no column of names. `grid` only supplies the user's option `columns`.
    """
    given = [
        grid.given_kind(name, n) if grid.choices.columns else "" for n, name in enumerate(names)
    ]
    if count_filled(names) < 2 or not any(map(_may_hold_steps, [*names, *given])):
        return None
    below = _first_rows(rows_below())
    kinds = []
    for n, name in enumerate(names):
        beneath = [cell for row in below if (cell := "".join(row[n : n + 1]).strip())]
        kinds.append(_as_a_kind(given[n], beneath) if given[n] else _kind_of(name, beneath))
    known = set(kinds) - {"", "ignore"}
    has_scores = any(
        parts_of(name).kinds & {*SCORE_KINDS} or is_a_game(name)
        for name, kind in zip(names, kinds, strict=True)
        if kind in ("", *SCORE_KINDS)
    )
    has_steps = "move" in known or (
        known & {"tile", "dice"}
        and (not has_scores or ("turn" in known and not _has_final_scores(kinds, below)))
    )
    has_movers = not known.isdisjoint(NAME_KINDS) or (has_players and below)
    return TurnColumns(names, kinds) if has_steps and has_movers and len(known) > 1 else None


def _has_final_scores(kinds: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Return whether one of a table's first two rows has more worms than a first turn can win.

    `kinds` says what each column holds, such as "worms" or "tile".
    """
    tiles = PRESETS["standard"].tiles
    for row in rows[:MIN_PLAYERS]:
        numbers = {
            kind: score_in(cell.strip()) or 0 for kind, cell in zip(kinds, row, strict=False)
        }
        most = tiles.get(numbers.get("tile", 0), max(tiles.values()))
        # Higher points may be the total of the dice.
        if numbers.get("worms", 0) > most or most < numbers.get("scores", 0) < LOWEST_TILE:
            return "dice" not in kinds and ("worms" in kinds or bool(numbers.get("tile")))
    return False


def is_a_game(name: str) -> bool:
    """Return whether this is a name such as "Game 2", which no table of turns has."""
    kinds, rest, number = parts_of(name)
    return number is not None and kinds <= {"game", "round"} and not rest


def count_filled(cells: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _as_a_kind(given: str, beneath: list[str]) -> str:
    """Return the kind of a column that the user has declared, where "player" has two meanings.

    Above scores, it is one player's worms. Above anything else, it is the players' names.
    """
    if given != "player":
        return given
    return "worms" if beneath and score_in(beneath[0]) is not None else "name"


def _may_hold_steps(name: str) -> bool:
    """Return whether a header, such as "Move" or "Throw 2", is a word for moves, dice or tiles."""
    numbered = _NUMBERED_STEP.fullmatch(name.strip())
    return not {"move", "dice", "tile"}.isdisjoint(meanings_of(numbered[1] if numbered else name))


def _first_rows(rows: list[list[str]]) -> list[list[str]]:
    """Return the leading rows that have several cells and a digit, as a sample of a table's data.

    The sample ends at a line such as "players: Ann". If it would be empty, the first row with
    several cells is returned.
    """
    above_a_header = takewhile(lambda row: not _is_a_header(row[0]), rows)
    full = [row for row in above_a_header if count_filled(row) > 1]
    return list(takewhile(lambda row: has_digit("".join(row)), full)) or full[:1]


def _is_a_header(cell: str) -> bool:
    """Return whether a cell is a known key with a value, such as "players: Ann, Bob"."""
    key, _, value = cell.partition(":")
    return bool(value.strip() and key_for_word(key))


def _kind_of(name: str, beneath: list[str]) -> str:
    """Return what a column of a table of turns holds, such as "move" or "dice", or "" if unknown.

    Its header `name` decides. The cells `beneath` it choose between two meanings of that name.
    """
    first = beneath[0] if beneath else ""
    numbered = _NUMBERED_STEP.fullmatch(name.strip())
    meanings = meanings_of(numbered[1] if numbered else name) or ("",)
    if numbered:
        return meanings[-1] if meanings[-1] in ("move", "dice") else ""
    if "move" in meanings and _are_moves(beneath):
        return "move"
    if "site" in meanings and first[:1].isalpha():
        return "site"
    is_above_a_score = score_in(first) in range(LOWEST_TILE)
    # Without its accent, the French word for dice is also a name.
    return "" if name.strip().lower() == "des" and is_above_a_score else meanings[0]


def _are_moves(cells: list[str]) -> bool:
    if not cells:
        return False
    if score_in(cells[0]) is not None:
        numbers = [number for number in map(score_in, cells) if number]
        return bool(numbers) and all(LOWEST_TILE <= number <= _HIGHEST_TOTAL for number in numbers)
    said = what_is_said(cells[0], ())
    is_a_list_of_scores = re.fullmatch(r"[0-9]{1,2}(?:[, ]++[0-9]{1,2})++", cells[0])
    return (is_move(cells[0]) and not is_a_list_of_scores) or bool(said and said.verb)

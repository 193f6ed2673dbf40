"""Tell where tables of results start, in a file that may also hold games as text or as turns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..._text.line_kinds import key_for_word
from ..._text.quoting import is_among
from ..._text.results import is_list_of_numbers
from ..._text.turns import is_plain_move
from ..words import NAME_KINDS, SCORE_KINDS, meanings_of
from .cells import LOWEST_TILE, NUMERIC, content_of, has_digit, has_numbers, score_in


def starts_results(
    cells: Sequence[str], rows_below: Sequence[Sequence[str]], *, is_in_a_game: bool
) -> bool:
    """Return whether a row and those below it look like the top of a table of final scores.

    The row may be a title as well as the header. `is_in_a_game` says that a game written as text is
    still open above it, so that the row is more likely to be one of that game's turns.
    """
    filled = _filled(cells)
    kinds = {kind for cell in filled for kind in meanings_of(cell)[:1]}
    # Outside a game, "Busts" in a row without numbers is the name of a column.
    is_a_turn = _has_a_move(filled) and (is_in_a_game or has_digit("".join(filled)))
    if len(filled) < 2 or is_a_turn:
        return False
    if kinds & {*NAME_KINDS} and "worms" in kinds:
        return True
    below = _rows_of_data(rows_below)
    if key_for_word(filled[0].strip(":")) == "players" and len(kinds) == 1:
        return _has_scores_below(filled, below) or bool(_count_numbers(filled) and below)
    if _count_numbers(filled):
        is_a_header = key_for_word(filled[0].strip(":")) not in ("", "date", "round")
        has_scores = _count_numbers(filled) > 1 or any(map(has_numbers, below[:1]))
        return has_scores and not is_a_header and not (is_in_a_game and not kinds)
    if not rows_below:  # A table may have no games yet.
        return (
            not is_in_a_game and bool(kinds & {"game", "date"}) and not has_digit("".join(filled))
        )
    counts = [count for count in map(_count_numbers, below) if count]
    names_scores = not kinds.isdisjoint(SCORE_KINDS)
    if names_scores and any(is_list_of_numbers(cell) for row in below for cell in row):
        return True
    names_games = len(filled) > 2 and not is_in_a_game and bool(kinds & {"game", "date"})
    is_known = names_scores or names_games or not kinds.isdisjoint(NAME_KINDS)
    return sum(counts) > 1 or bool(counts and is_known)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _count_numbers(cells: Sequence[str]) -> int:
    return sum(content_of(cell) in NUMERIC for cell in cells)


def _has_a_move(cells: Sequence[str]) -> bool:
    return any(re.search("[a-zA-Z]", cell) and is_plain_move(cell) for cell in cells)


def _rows_of_data(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Return the filled cells of each row with several, up to a move or a line like "rules: x"."""
    data = []
    for cells in filter(None, map(_filled, rows)):
        word, _, value = cells[0].partition(":")
        key = key_for_word(word)
        is_a_header = key and (value.strip() or key in ("players", "rules", "seed", "version"))
        if is_a_header or _has_a_move(cells):
            break
        if len(cells) > 1 and not (key and len(cells) == 2):
            data.append(cells)
    return data


def _has_scores_below(names: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Return whether the first of `rows` has scores for the header `names`, as "Players, Ann, Bob".

    It needs a score below 21, since higher numbers could be tiles. A row that names one of the
    players is a turn.
    """
    cells = rows[0][1:] if rows else ()
    scores = [score for score in map(score_in, cells) if score is not None]
    is_a_turn = any(is_among(cell, names) for row in rows[:1] for cell in row)
    return len(cells) > 1 and not is_a_turn and min(scores, default=LOWEST_TILE) < LOWEST_TILE

"""From a draft to its record."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from ..._core.values.house_rule import HouseRule
from .._errors import Place, call_at, parse_error_at
from .._house_rule_check import blame_house_rules, check_reached
from .._limits import LINE_TOO_LONG, MAX_LINE_LENGTH
from .._record import Record, count_turns
from .._text.lines import LINE_ENDS, numbered_lines, split_off_comment
from .._text.turns import split_turn_line
from .._versions import VERSION_WITH_RESULTS
from .closing import Closing
from .draft import Draft, NotedResult, ResultLine, RoundLine, TurnLine
from .noted import noted_in_a_table
from .start import forfeits_in, reached_in, start, version_in
from .turns import Scorekeeper


def build(draft: Draft, house_rules: Sequence[HouseRule]) -> Record:
    """Of several faults, it raises the first."""
    version = version_in(draft)  # At once, since a newer version may have other headers.
    fault, body = draft.fault, draft.body
    is_set_up = draft.names and ("players" in draft.headers or len(draft.names) < draft.turns)
    if fault and not (is_set_up and body and body[0].at.line < (fault.line or 0)):
        raise fault
    game = start(draft, house_rules)
    if body and isinstance(body[0], NotedResult):
        return _annotated(noted_in_a_table(body[0], game), draft)
    keeper = Scorekeeper(game, by_round=draft.is_typed)
    # A typed "Score: 0-0" below the players is that of a game that has yet to begin.
    is_final = version >= VERSION_WITH_RESULTS or "players" not in draft.headers
    closing = Closing(forfeits_in(draft, game), is_always_final=is_final)
    reached = reached_in(draft) if "reached" in draft.headers else None
    try:
        record = _replayed(draft, keeper, closing)
        if reached is not None:
            call_at(draft.headers["reached"].at, check_reached, record.game, reached)
        return _annotated(record, draft)
    except ParseError as error:
        if reached is not None and error is not draft.fault:
            blame_house_rules(error, game)
        error.game = keeper.game
        raise


def apply_steps(game: Game, text: str) -> Game:
    keeper = Scorekeeper(game)
    for number, line in numbered_lines([text]):
        steps, at = (
            split_off_comment(line.rstrip(LINE_ENDS)[: MAX_LINE_LENGTH + 1])[0],
            Place(number, 1),
        )
        if len(steps) > MAX_LINE_LENGTH:
            raise parse_error_at(at, LINE_TOO_LONG)
        at = at.after(len(steps) - len(steps.lstrip()))
        keeper.note(split_turn_line(steps.lstrip(), at, game.names, typed=False))
    return keeper.game


def _replayed(draft: Draft, keeper: Scorekeeper, closing: Closing) -> Record:
    for item in draft.body:
        if type(item) is TurnLine:
            closing.check_before_a_turn(item.at, keeper.game)
            keeper.note_turn(item)
        elif type(item) is RoundLine:
            keeper.check_round(item)
        else:
            assert type(item) is ResultLine
            closing.add(item, keeper.game)
    record = closing.record(keeper.game)
    if draft.fault:
        raise draft.fault
    return record


def _annotated(record: Record, draft: Draft) -> Record:
    if not (draft.tags or draft.comments):
        return record
    return attrs.evolve(record, tags=draft.tags, comments=_comments(draft, record.game))


def _comments(draft: Draft, game: Game) -> dict[int, str]:
    """Those on an empty last turn go to the turn above."""
    last = count_turns(game) if draft.turns in draft.comments else draft.turns
    by_turn: dict[int, list[str]] = {}
    for turn, lines in draft.comments.items():
        by_turn.setdefault(min(turn, last), []).extend(lines)
    return {turn: "\n".join(lines) for turn, lines in by_turn.items()}

"""Building a record from a draft: its headers set up a game, and its body is replayed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import attrs

from ..._core.values.errors import ParseError
from ..._core.values.game import Game, new_game
from ..._core.values.house_rule import HouseRule
from ..._core.values.rules import PRESETS, Rules
from ..._core.values.state import State
from ..._core.words.language import Phrase
from ..._core.words.rules_text import parse_rules
from ..._core.words.settings import read_boolean, whole_number
from .._errors import Place, call_at, parse_error_at
from .._house_rule_check import blame_house_rules, check_reached
from .._limits import LINE_TOO_LONG, MAX_LINE_LENGTH
from .._record import Record, count_turns
from .._replay import read_seed
from .._text.lines import LINE_ENDS, numbered_lines, split_off_comment
from .._text.position import read_reached_settings, read_start_settings
from .._text.quoting import NAME, name_from_match
from .._text.saved_games import read_unread_lines
from .._text.turns import split_turn_line
from .._versions import VERSION_WITH_RESULTS, check_version
from .draft import Draft, NotedResult, PlacedText, ResultLine, RoundLine, TurnLine
from .results import ResultChecker, record_from_noted_result
from .turns import Scorekeeper


def build(draft: Draft, house_rules: Sequence[HouseRule]) -> Record:
    """Replay a draft, which is a game's parsed text, and return its record.

    `house_rules` are those that it may name. If it has errors, raise the earliest in the text.
    """
    if draft.unread_text:
        draft = read_unread_lines(draft)
    version = _read_version(draft)  # This comes first, as a newer version may have other headers.
    if draft.fault and not _replay_may_find_an_earlier_fault(draft, draft.fault):
        raise draft.fault
    game = _set_up_game(draft, house_rules)
    if draft.body and isinstance(draft.body[0], NotedResult):
        return _with_tags_and_comments(record_from_noted_result(draft.body[0], game), draft)
    keeper = Scorekeeper(game, may_count_rounds=draft.is_typed)
    # A typed "Score: 0-0" below the players is that of a game that has yet to begin.
    any_scores_are_final = version >= VERSION_WITH_RESULTS or "players" not in draft.headers
    results = ResultChecker(_read_forfeits(draft, game), any_scores_are_final=any_scores_are_final)
    reached = None
    if "reached" in draft.headers:
        with _reading_header(draft, "reached") as text:
            reached = read_reached_settings(text)
    try:
        record = _replay_body(draft, keeper, results)
        if reached is not None:
            call_at(draft.headers["reached"].at, check_reached, record.game, reached)
        return _with_tags_and_comments(record, draft)
    except ParseError as error:
        if reached is not None and error is not draft.fault:
            blame_house_rules(error, game)
        error.game = keeper.game
        raise


def apply_steps(game: Game, text: str) -> Game:
    """Return the game after the steps that the text's lines hold."""
    keeper = Scorekeeper(game)
    for number, line in numbered_lines([text]):
        steps, _ = split_off_comment(line.rstrip(LINE_ENDS)[: MAX_LINE_LENGTH + 1])
        if len(steps) > MAX_LINE_LENGTH:
            raise parse_error_at(Place(number, 1), LINE_TOO_LONG)
        at = Place(number, 1).after(len(steps) - len(steps.lstrip()))
        keeper.play_line(split_turn_line(steps.lstrip(), at, game.names, typed=False))
    return keeper.game


def _replay_may_find_an_earlier_fault(draft: Draft, fault: ParseError) -> bool:
    """Return whether all players are known, and turns or results stand above the known fault."""
    # A table without `players` knows them all once its first round is over.
    knows_all_players = "players" in draft.headers or len(draft.names) < draft.turns
    if not (draft.names and knows_all_players and draft.body):
        return False
    return draft.body[0].at.line < (fault.line or 0)


def _read_version(draft: Draft) -> int:
    """Return the number in the draft's `version` header, or 0 if it has none."""
    if draft.is_typed:
        return 0
    with _reading_header(draft, "version") as text:
        check_version(version := whole_number(text, Phrase("the version")))
    return version


def _set_up_game(draft: Draft, house_rules: Sequence[HouseRule]) -> Game:
    """Return the unplayed game that the draft's headers describe."""
    given = draft.headers
    rules, seed, optional_dice = PRESETS["standard"], None, False
    if "rules" in given:
        with _reading_header(draft, "rules") as text:
            rules = parse_rules(text, house_rules=house_rules)
    with _reading_header(draft, "players"):
        game = _new_game_with_manual_dice(draft.names, rules)
    if "seed" in given:
        with _reading_header(draft, "seed") as text:
            seed = read_seed(text)
    if "optional_dice" in given:
        with _reading_header(draft, "optional_dice") as text:
            optional_dice = read_boolean(text)
    if given.keys().isdisjoint(("seed", "optional_dice", "start")):
        return game
    with _reading_header(draft, "start" if "start" in given else "optional_dice") as text:
        return Game.from_state(
            _start_position(text, game.state) if "start" in given else game.state,
            names=draft.names,
            seed=seed,
            manual_dice=seed is None,
            optional_dice=optional_dice,
        )


@lru_cache(maxsize=2**8)  # A club's games repeat their players.
def _new_game_with_manual_dice(names: tuple[str, ...], rules: Rules) -> Game:
    return new_game(names, rules=rules, manual_dice=True)


@contextmanager
def _reading_header(draft: Draft, key: str) -> Iterator[str]:
    """Yield a header's value, and give any error in the `with` block that header's place."""
    text, at = draft.headers.get(key) or PlacedText("", Place(draft.line))
    try:
        yield text
    except ValueError as error:
        raise parse_error_at(at.after((getattr(error, "column", None) or 1) - 1), error) from None


def _read_forfeits(draft: Draft, game: Game) -> tuple[int, ...]:
    """Return the seats that the draft's `forfeited` header names, in its order."""
    if "forfeited" not in draft.headers:
        return ()
    with _reading_header(draft, "forfeited") as text:
        names = [name_from_match(found) for found in re.finditer(rf"(?x)(?:^|,){NAME}", text)]
        if not set(names) <= set(game.names):
            raise ParseError("list the players who forfeited as the players line has them")
        return Record(game, forfeited=map(game.names.index, names)).forfeited


def _start_position(text: str, usual: State) -> State:
    """Return the state that a record's `start` header describes in `text`.

    `usual` is the game's normal opening. It gives the rules, and the stacks if the text has none.
    """
    given = read_start_settings(text)
    given.setdefault("stacks", usual.stacks)
    return State.setup(rules=usual.rules, **given)


def _replay_body(draft: Draft, keeper: Scorekeeper, results: ResultChecker) -> Record:
    """Play the draft's turns, check its other lines against them, and return the record."""
    for item in draft.body:
        if type(item) is TurnLine:
            results.check_before_a_turn(item.at, keeper.game)
            keeper.play_turn(item)
        elif type(item) is RoundLine:
            keeper.check_round(item)
        else:
            assert type(item) is ResultLine
            results.add(item, keeper.game)
    record = results.record(keeper.game)
    if draft.fault:
        raise draft.fault
    return record


def _with_tags_and_comments(record: Record, draft: Draft) -> Record:
    if not (draft.tags or draft.comments):
        return record
    return attrs.evolve(record, tags=draft.tags, comments=_comments_by_turn(draft, record.game))


def _comments_by_turn(draft: Draft, game: Game) -> dict[int, str]:
    """Return the draft's comments by turn number, with each turn's lines joined into one text.

    A comment on a last turn that has no actions in `game` moves to the turn before it.
    """
    last = count_turns(game) if draft.turns in draft.comments else draft.turns
    by_turn: dict[int, list[str]] = {}
    for turn, lines in draft.comments.items():
        by_turn.setdefault(min(turn, last), []).extend(lines)
    return {turn: "\n".join(lines) for turn, lines in by_turn.items()}

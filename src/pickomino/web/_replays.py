"""A record turn by turn and throw by throw, as the page steps through it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import TypedDict, cast

import pickomino as pk
from pickomino import records, wire

from ._analysis import position_line
from ._refusals import known_language, words_in

# A room writes this comment into its records, always in English.
_STAND_IN_COMMENT = re.compile(r"^Played by a bot \((?P<bot>.+?)\): (?P<why>.+)$", re.MULTILINE)
_WORDS_FOR_WHY = {
    "the player had resigned": "stand_in_resigned",
    "the host had removed the player": "stand_in_removed",
    "the player had left": "stand_in_left",
    "the seat was handed over": "stand_in_handed_over",
    "time ran out": "stand_in_timed_out",
}


class DiceInPlay(TypedDict):
    """The kept and the thrown dice, with the total of those that are kept."""

    kept: str
    thrown: str
    total: int
    has_worm: bool


class MomentDetails(TypedDict, total=False):
    """The keys that a moment leaves out where they are empty, 0 or false."""

    kept: str
    thrown: str
    total: int
    has_worm: bool
    forfeited: list[int]
    total_rules: list[str]
    statuses: list[wire.StatusView]


class Moment(MomentDetails):
    """The game after a throw, a keep or a turn's end. `event_count` counts within the turn."""

    ply: int
    position: str
    dice_left: int
    event_count: int


class Frame(TypedDict):
    """The tiles after a turn, and what happened in it. `dice` are those on which it ended."""

    grill: list[int]
    stacks: list[list[int]]
    player: int
    scores: list[int]
    winners: list[int]
    events: list[wire.EventView]
    dice: DiceInPlay
    comment: str
    moments: list[Moment]


class Replay(TypedDict):
    """A record. The first frame is the game's start, and has the comment on the whole game."""

    names: list[str]
    worms: dict[str, int]
    rules: str
    house_rules: list[str]
    tags: dict[str, str]
    result: wire.ResultView | None
    noted_scores: list[int] | None
    frames: list[Frame]


def replay_of(record: records.Record, language: str) -> Replay:
    """Return a game as a JSON dict for the replay viewer, with one frame for each turn.

    It also has the players, the rules, the result and a frame for the start. Its sentences are in
    `language`.
    """
    game = record.game
    whole_game = wire.view(record, since=0, language=language)
    frames = list(_frames_of(record, whole_game["events"]))
    for frame in frames:
        frame["comment"] = _translate_stand_in_comment(frame["comment"], language)
    frames[-1]["winners"] = whole_game["winners"]
    rules = game.start.rules
    return {
        "names": list(game.names),
        "worms": {str(tile): worms for tile, worms in rules.tiles.items()},
        "rules": pk.format_rules(rules),
        "house_rules": [rule.name for rule in rules.house_rules],
        "tags": dict(record.tags),
        "result": whole_game["result"],
        "noted_scores": list(record.noted_scores) if record.noted_scores else None,
        "frames": frames,
    }


def _translate_stand_in_comment(comment: str, language: str) -> str:
    """Return a turn's comment with a room's line about a stand-in translated, and the rest kept."""
    words = words_in(known_language(language))

    def translate(line: re.Match[str]) -> str:
        """Return the matched line in the language. A cause that is not known stays as it is."""
        why = words.get(_WORDS_FOR_WHY.get(line["why"], ""), line["why"])
        return str(words["stand_in_comment"].format(bot=line["bot"], why=why))

    return _STAND_IN_COMMENT.sub(translate, comment)


def _frames_of(record: records.Record, events: list[wire.EventView]) -> Iterator[Frame]:
    """Yield a JSON dict of the game's start, and then one of each turn's tiles, dice and events.

    `events` are those of the whole game in order, and are divided among the turns.
    """
    start, comments = record.game.start, record.comments
    # The position after a turn starts the next one, and so has that one's forfeits.
    forfeited = [*record.forfeited_by_turn, record.forfeited]
    yield _frame(start, start, [], [_moment(start, 0, forfeited[1], 0)], comments.get(0, ""))

    later_events = iter(events)
    for turn in record.game.turns():
        moments, state, event_count = [], turn.before, 0
        for ply, action in enumerate(turn.actions[:-1], start=turn.ply + 1):
            event_count += len(state.events(action))
            state = state.apply(action)
            if not state.is_chance():
                moments.append(_moment(state, ply, forfeited[turn.number], event_count))
        end = turn.ply + len(turn.actions)
        moments.append(_moment(turn.after, end, forfeited[turn.number + 1], len(turn.events)))
        last_dice = state if isinstance(turn.actions[-1], pk.Ending) else turn.after
        own_events = list(itertools.islice(later_events, len(turn.events)))
        yield _frame(turn.after, last_dice, own_events, moments, comments.get(turn.number, ""))


def _frame(
    state: pk.State,
    last_dice: pk.State,
    events: list[wire.EventView],
    moments: list[Moment],
    comment: str,
) -> Frame:
    """Return the JSON dict that a replay shows for one turn.

    It has the tiles and scores of `state`, which follows the turn, and the dice of `last_dice`, on
    which the turn ended. The turn's events, its steps (`moments`) and its comment go in unchanged.
    """
    return {
        "grill": list(state.grill),
        "stacks": [list(stack) for stack in state.stacks],
        "player": state.player,
        "scores": list(state.scores()),
        "winners": [],
        "events": events,
        "dice": _dice_of(last_dice),
        "comment": comment,
        "moments": moments,
    }


def _moment(state: pk.State, ply: int, forfeited: Sequence[int], event_count: int) -> Moment:
    """Return a JSON dict of one step of a replay: the position and the dice after `ply` plies.

    `forfeited` are the seats that have given up by then, and `event_count` is how many of the
    turn's events have happened. Optional keys are left out if they are empty, 0 or false.
    """
    details = {
        **_dice_of(state),
        "forfeited": list(forfeited),
        "total_rules": [rule.text for rule in state.rules_behind_total()],
        "statuses": [
            {"rule": rule, "seat": seat, "text": text} for rule, seat, text in state.statuses()
        ],
    }
    # A long game has thousands of moments, and most of their details are empty.
    present = cast(MomentDetails, {key: value for key, value in details.items() if value})
    return {
        **present,
        "ply": ply,
        "position": position_line(state),
        "dice_left": state.dice_left,
        "event_count": event_count,
    }


def _dice_of(state: pk.State) -> DiceInPlay:
    """Return a JSON dict of the kept and the thrown dice, the total, and whether a worm is kept."""
    return {
        "kept": str(state.kept),
        "thrown": str(state.thrown),
        "total": state.total,
        "has_worm": state.has_worm,
    }

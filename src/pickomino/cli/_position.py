"""The position that `odds`, `rule`, `play` and `simulate` are given, in any of its four forms.

The forms are a line after `--position`, the options `--stack` and `--grill`, a state's JSON file,
and a record. The options for the dice and the rules then change any of them.
"""

from __future__ import annotations

import argparse
import os
import re
from typing import Any

import attrs

import pickomino as pk
from pickomino import records

from .._core.support.arguments import shown
from .._core.words.language import Phrase
from ._arguments import (
    add_rules_options,
    chosen_rules,
    given_options,
    parse_positive_number,
    refuse_combination,
    refuse_without,
)
from ._reading_options import READING_OPTIONS, add_reading_options
from ._record_files import read_game_or_state, turn_starts
from ._terminal import print_to_stderr

POSITION_OPTIONS = ("position", "turn", "stack", "grill", "kept", "thrown", "rethrown", "forfeited")
_RECORD_SUFFIXES = (".txt", ".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".gz")


@attrs.frozen
class Position:
    """A state that the user gave, with the record that it comes from, if any."""

    state: pk.State
    record: records.Record | None = None
    forfeited: tuple[int, ...] = ()
    """The seats that had left the game by then, and so can no longer win."""

    def as_game(self, names: list[str] | None = None, language: str = "en") -> pk.Game:
        """Return a game that starts at this position, and whose throws are entered by hand.

        The players are `names`, or else those of the record that the position came from, or else
        "Player 1" and so on, in `language`.
        """
        seats = len(self.state.stacks)
        if names is not None:
            check_seat_count(self.state, len(names), "names")
        elif self.record:
            names = list(self.record.game.names)
        else:
            names = [Phrase("Player {number}", number=n + 1).say(language) for n in range(seats)]
        is_score_sheet = self.record is not None and self.record.game.optional_dice
        return pk.Game.from_state(
            self.state, names=names, manual_dice=True, optional_dice=is_score_sheet
        )


def add_position_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that give a position, its rules, and the way to read its file."""
    add_rules_options(parser, default="standard, or the position's own")
    add = parser.add_argument_group("giving a position").add_argument
    add(
        "--position", metavar="LINE", help="a position in one line, as in 'stacks=22 / 26, kept=WW'"
    )
    add(
        "--turn",
        type=parse_positive_number,
        metavar="N",
        help="the start of that turn of the record, and not its end",
    )
    add(
        "--stack",
        action="append",
        type=_parse_tiles,
        metavar="TILES",
        help="a stack from bottom to top, or - if empty; once for each player, the mover first",
    )
    add(
        "--grill",
        type=_parse_tiles,
        metavar="TILES",
        help="the face-up tiles; default all in no stack",
    )
    add("--kept", metavar="DICE", help="the dice kept so far, as in WW44")
    add("--thrown", metavar="DICE", help="the throw from which a face is to be kept")
    add(
        "--rethrown",
        type=parse_positive_number,
        metavar="N",
        help="the re-throws used in this turn so far",
    )
    add(
        "--forfeited",
        action="append",
        type=parse_positive_number,
        metavar="N",
        help="the player with the Nth stack has left, and can no longer win; may be repeated",
    )
    add_reading_options(parser)


def add_players_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players",
        type=lambda text: [name.strip() for name in text.split(",")],
        metavar="NAMES",
        help="the players' names in the order of their stacks, as in Ann,Bob",
    )


def separate_file(words: list[str], arguments: argparse.Namespace) -> tuple[str | None, list[str]]:
    """Return the word that has a record's suffix, if any, and the other words."""
    for word in words:
        _refuse_a_line_without_its_flag(word, arguments)
    files = [word for word in words if _has_a_records_suffix(word)]
    if len(files) > 1:
        arguments.parser.error(f"give one file with the position, not {' and '.join(files)}")
    return (files[0] if files else None), [word for word in words if word not in files]


def is_position_given(arguments: argparse.Namespace, path: str | None) -> bool:
    """Return whether the user gave a position, as a file at `path` or by options like `--stack`."""
    return path is not None or bool(given_options(arguments, *POSITION_OPTIONS))


def position_file(arguments: argparse.Namespace, path: str | None) -> str | None:
    """Return the file that the position is read from: `path`, or one named after `--position`."""
    if path is not None:
        _refuse_a_line_without_its_flag(path, arguments)
        refuse_combination(arguments, "a file", "position")
        return path
    given: str | None = arguments.position
    if given is None or "=" in given:
        return None
    return given if _has_a_records_suffix(given) or os.path.exists(given) else None


def chosen_position(arguments: argparse.Namespace, path: str | None, seats: int = 2) -> Position:
    """Return the position that the options give, or that the file at `path` holds.

    If it is given by `--stack`, or not at all, empty stacks are added until there are `seats`.
    """
    if path := position_file(arguments, path):
        refuse_combination(arguments, "a record", "stack", "grill")
        position = _position_in_file(path, arguments)
    else:
        refuse_without(arguments, "a record", "turn", *READING_OPTIONS)
        position = Position(_state_in_options(arguments, seats))
    state = position.state
    changes: dict[str, Any] = {}
    if path or arguments.position is not None:
        changes |= _changes_for_rules(state, chosen_rules(arguments, base=state.rules))
    if arguments.kept is not None:
        changes["kept"] = arguments.kept
    if arguments.kept is not None or arguments.thrown is not None:
        changes |= {"thrown": arguments.thrown or "", "rolling": False}
    if arguments.rethrown:
        changes["rethrown"] = arguments.rethrown
    # All changes are made at once, since the dice may be possible under the new rules alone.
    state = attrs.evolve(state, **changes)
    return Position(state, position.record, _with_forfeits(position, arguments.forfeited or []))


def format_position(state: pk.State) -> str:
    """Return the one line that `--position` takes."""
    return records.dumps_state(state, format="text")


def check_has_choices(state: pk.State) -> None:
    """Raise an error if the mover has nothing to choose: the game is over or the dice roll."""
    if state.is_terminal():
        raise pk.PickominoError("the game is over, so there is nothing to choose")
    if state.is_chance():
        raise pk.PickominoError("the dice are rolling: give their throw with --thrown")


def check_can_be_played_on(position: Position) -> None:
    """Raise an error if the game is over in the position."""
    if position.state.is_terminal():
        way_back = ": start from an earlier turn with --turn N" if position.record else ""
        raise pk.PickominoError(f"the game is over in this position{way_back}")


def check_seat_count(state: pk.State, count: int, what: str) -> None:
    """Raise an error unless the state has `count` players. `what` names what the user gave."""
    if count != len(state.stacks):
        raise pk.PickominoError(
            f"the position has {len(state.stacks)} players, so give as many {what}, not {count}"
        )


def _refuse_a_line_without_its_flag(word: str, arguments: argparse.Namespace) -> None:
    """Exit with a usage error if a word that should name a file or a seat is a position's line."""
    if re.search(r"(?i)\bstacks\s*=", word) and not os.path.exists(word):
        arguments.parser.error("put --position before a position's line")


def _has_a_records_suffix(word: str) -> bool:
    """Return whether the word ends like the name of a record's file, or is "-"."""
    return word == "-" or word.lower().endswith(_RECORD_SUFFIXES)


def _state_in_options(arguments: argparse.Namespace, seats: int) -> pk.State:
    """Return the state that `--position`, or else `--stack` and `--grill`, give."""
    if arguments.position is None:
        stacks = list(arguments.stack or [])
        stacks += [[]] * (max(seats, 2) - len(stacks))
        return pk.State.setup(stacks, grill=arguments.grill, rules=chosen_rules(arguments))
    refuse_combination(arguments, "--position", "stack", "grill")
    try:
        return records.loads_state(arguments.position, house_rules=arguments.plugins.house_rules)
    except pk.ParseError as error:
        raise pk.PickominoError(f"--position: {error.describe(arguments.language)}") from None


def _position_in_file(path: str, arguments: argparse.Namespace) -> Position:
    """Return the state that a file holds, or a record's last position or the start of `--turn`."""
    turn = arguments.turn
    found = read_game_or_state(path, arguments, up_to_turn=turn)
    if isinstance(found, pk.State):
        refuse_without(arguments, "a record, and this file holds one position", "turn", "game")
        return Position(found)
    if turn is None:
        if found.resigned is not None:
            note = Phrase(
                "{name} gave up in this position. It is treated as if the game had gone on.",
                name=shown(found.game.names[found.resigned]),
            )
            print_to_stderr(note.say(arguments.language))
        return Position(found.game.state, found, found.forfeited)
    starts = turn_starts(found.game)
    if turn > len(starts):
        raise pk.PickominoError(
            f"there is no turn {turn}: the record goes up to turn {len(starts)}"
        )
    by_turn = found.forfeited_by_turn  # It has no entry for a turn that is about to begin.
    return Position(starts[turn - 1], found, by_turn[min(turn, len(by_turn) - 1)])


def _with_forfeits(position: Position, numbers: list[int]) -> tuple[int, ...]:
    """Return the position's forfeited seats, counted from 0, followed by those in `numbers`.

    `numbers` are the values of `--forfeited`, which count from 1. Raise `PickominoError` if one is
    no seat, or if they leave nobody in the game.
    """
    players = len(position.state.stacks)
    seats = tuple(dict.fromkeys([*position.forfeited, *(number - 1 for number in numbers)]))
    if numbers and max(numbers) > players:
        raise pk.PickominoError(f"--forfeited: the position has only {players} players")
    if numbers and len(seats) == players:
        raise pk.PickominoError("--forfeited: one player must be left to win the game")
    return seats


def _changes_for_rules(state: pk.State, rules: pk.Rules) -> dict[str, Any]:
    """Return the new values of the state's fields that put it under other rules."""
    if rules == state.rules:
        return {}
    # A tile that only the new rules have starts on the grill, and one that they lack leaves it.
    gone = {*state.face_down, *(tile for stack in state.stacks for tile in stack)}
    changes: dict[str, Any] = {
        "rules": rules,
        "grill": [tile for tile in rules.tiles if tile not in gone],
    }
    if not rules.house_rules:
        changes |= {"notes": {}, "rethrown": 0}
    return changes


def _parse_tiles(text: str) -> list[int]:
    """Return the tiles in a list such as "22,30", or none for "-"."""
    numbers = [] if text == "-" else text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers):
        raise argparse.ArgumentTypeError(f"expected tiles like 22,30 or - for none, not {text!r}")
    return list(map(int, numbers))

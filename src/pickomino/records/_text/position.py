"""A position as settings, such as `stacks=22 / 26, kept=33WWWW`.

The headers `start` and `reached` hold such settings. A position line holds them after its rules.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

from ..._core.values.dice import Dice
from ..._core.values.errors import ParseError, PickominoError
from ..._core.values.house_rule import HouseRule
from ..._core.values.notes import Notes
from ..._core.values.rules import OPTIONS, PRESETS, Rules, changed_options
from ..._core.values.state import State
from ..._core.words.language import LANGUAGES, Phrase
from ..._core.words.rules_text import parse_rules
from ..._core.words.settings import (
    read_boolean,
    read_settings,
    split_at_commas,
    whole_number,
    write_settings,
)
from .._errors import Place, parse_error_at
from .._json import syntax
from .._json.reader import read_notes
from .._json.writer import position_to_dict
from .._limits import LINE_TOO_LONG, MAX_LINE_LENGTH, check_lines
from .lines import LINE_ENDS, MARGIN, numbered_lines, strip_markdown

_NO_TILES = ("-", "\u2013", "\u2014")  # Word processors lengthen a lone hyphen.
_DEFAULTS = {"player": 0, "kept": "", "thrown": "", "rolling": False}
_NOTES_SETTING = re.compile(r"(?i)notes\s*+=[^,;]*+")
_WRAPPING = " \t\xa0`\"'“”„«»\u2018\u2019"  # What a chat, a shell or a program puts round a line.
_LABELS = Phrase("position, start")
_NO_STACKS = Phrase("a position needs each player's tiles, as in 'stacks=22 30 / -'")


def write_position_line(state: State) -> str:
    """Return the state's rules and position as one line, which leaves out every default."""
    given = position_to_dict(state)
    position = {"stacks": given.pop("stacks")} | {
        key: value for key, value in given.items() if (key, value) not in _DEFAULTS.items()
    }
    if not state.face_down:
        del position["grill"]
    preset, options = _preset_and_other_options(state.rules)
    parts = [preset, write_settings(options), write_position_settings(position)]
    return ", ".join(part for part in parts if part not in ("", "standard"))


def read_position_line(text: str, house_rules: Iterable[HouseRule]) -> State:
    """Return the state in a text that holds one position line, as written or as typed."""
    line, start = _find_only_line(text)
    if len(_NOTES_SETTING.sub("", line, count=1)) > MAX_LINE_LENGTH:  # Notes may be of any length.
        raise parse_error_at(start, LINE_TOO_LONG)
    try:
        position, rules_text = _split_off_position(line)
        rules = parse_rules(rules_text, house_rules=house_rules) if position else None
    except ParseError as error:
        raise parse_error_at(start.after((error.column or 1) - 1), error) from None
    if rules is None or "stacks" not in position:
        raise parse_error_at(Place(start.line), _NO_STACKS)
    try:
        return State.setup(rules=rules, **position)
    except PickominoError as error:  # The settings contradict each other, so no column is to blame.
        raise parse_error_at(Place(start.line), error) from None


def write_position_settings(position: Mapping[str, object]) -> str:
    """Return a dict of a position's fields as one text of `key=value` settings.

    Fields that are "", as kept or thrown dice are when there are none, are left out.
    """
    settings = {key: value for key, value in position.items() if value != ""}
    if "notes" in settings:
        notes = json.dumps(settings["notes"], separators=(",", ":"))
        settings["notes"] = quote(notes, safe="{}[]:")
    return write_settings(settings)


def read_start_settings(text: str) -> dict[str, Any]:
    """Return the arguments of `State.setup` that the value of a `start` header gives."""
    return read_settings(split_at_commas(text), _POSITION_READERS)


def read_reached_settings(text: str) -> dict[str, Any]:
    """Return the position, `scores` and `places` that the value of a `reached` header gives."""
    readers = _POSITION_READERS | {"scores": _read_integers, "places": _read_integers}
    return read_settings(split_at_commas(text), readers)


def _preset_and_other_options(rules: Rules) -> tuple[str, dict[str, object]]:
    """Return the preset that covers most of the rules' changes, and the changes that it lacks."""
    changes = changed_options(rules)
    if rules.house_rules:
        changes["house_rules"] = [rule.name for rule in rules.house_rules]
    best = "standard"
    covered: dict[str, object] = {}
    for name, preset in PRESETS.items():
        its_changes = changed_options(preset)
        if len(its_changes) > len(covered) and its_changes.items() <= changes.items():
            best, covered = name, its_changes
    return best, {option: value for option, value in changes.items() if option not in covered}


def _find_only_line(text: str) -> tuple[str, Place]:
    """Return the text's one line with words, without margin or comment, and where it starts."""
    check_lines(text)
    found: tuple[str, Place] | None = None
    for number, line in numbered_lines([text]):
        margin = MARGIN.match(line)
        assert margin  # It may be empty.
        rest = _without_label(line[margin.end() :].lstrip())
        words = rest.partition("#")[0].rstrip(LINE_ENDS)
        if re.fullmatch(r"```\w*+\s*+", words) or not (words := strip_markdown(words)):
            continue
        if found:
            raise parse_error_at(
                Place(number, 1), Phrase("a position is one line, and this is a second")
            )
        column = len(line) - len(rest.lstrip(_WRAPPING)) + 1
        found = words.rstrip(f"{_WRAPPING}.").lstrip(_WRAPPING), Place(number, column)
    return found or ("", Place(1, 1))


def _without_label(text: str) -> str:
    """Return the text without a label such as "Position:", which the commands print before it."""
    label, colon, rest = text.partition(":")
    labels = {word for language in LANGUAGES for word in _LABELS.say(language).lower().split(", ")}
    # A remark may follow the word, as in "Position, with made-up dice:".
    is_label = "=" not in label and label.partition(",")[0].strip().lower() in labels
    return rest.lstrip() if colon and is_label else text


def _split_off_position(line: str) -> tuple[dict[str, Any], str]:
    """Return the arguments of `State.setup` in a line, and the line with only its rules left.

    Spaces stand where the position was, so that an error in the rules keeps its column.
    """
    parts = list(split_at_commas(line))
    # The rules are read later. They are listed here so that a misspelt key gets the right hint.
    readers = dict.fromkeys(OPTIONS, str) | _POSITION_READERS
    settings = read_settings([part for part in parts if not _is_preset(part[0])], readers)
    for text, index in parts:
        if not _is_preset(text) and _key_of(text) in _POSITION_READERS:
            line = line[:index] + " " * len(text) + line[index + len(text) :]
    return {key: value for key, value in settings.items() if key in _POSITION_READERS}, line


def _is_preset(part: str) -> bool:
    """Return whether a part of a line is one word and no setting, as a preset's name is."""
    return "=" not in part and part[0].isalpha() and len(part.split()) == 1


def _key_of(setting: str) -> str:
    return setting.partition("=")[0].strip().lower()


def _read_tiles(text: str) -> list[int]:
    """Return the tiles in a list with spaces between them, or none for a dash."""
    if not text.strip():
        raise ParseError(Phrase("write '-' for no tiles"))
    if text.strip() in _NO_TILES:
        return []
    return [whole_number(tile, Phrase("a tile")) for tile in text.split()]


def _read_notes(text: str) -> Notes:
    try:
        data = syntax.parse(unquote(text))
    except ParseError:  # Its place would count in the decoded text, which nobody sees.
        raise ParseError("the notes must be a JSON object, percent-encoded") from None
    return read_notes(data, "notes")


def _read_integers(text: str) -> list[int]:
    return [
        -whole_number(word[1:]) if word[0] == "-" else whole_number(word) for word in text.split()
    ]


_POSITION_READERS: dict[str, Callable[[str], object]] = {
    "grill": _read_tiles,
    "stacks": lambda text: list(map(_read_tiles, text.split("/"))),
    "player": whole_number,
    "kept": Dice,
    "thrown": Dice,
    "rolling": read_boolean,
    "rethrown": whole_number,
    "notes": _read_notes,
}

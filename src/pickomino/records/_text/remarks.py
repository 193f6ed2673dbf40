"""Guards on typed titles and comments, so that no rule or turn is taken for a mere remark."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence

import attrs

from ..._core.values.rules import CHOICES, PRESETS, Rules
from .._failures import failure
from . import tidy
from .keys import GAME_HEADERS, PLAIN_STEPS
from .lines import KEYED, NUMBERED, Line
from .quoting import LABEL, loosely

OPTIONS = tuple(name for name in attrs.fields_dict(Rules) if name != "house_rules")
WORD = re.compile(r"[^\W\d]+")

_GAMES_NAMES = ("pickomino", "heckmeck", "regenwormen")
_STEP = re.compile(r"(?i)\b(?:roll|keep|take|steal|bust|[1-6w]{5,}+|[1-6w]++\s++[1-6w])\b")
_PRESET = "|".join(name for name in PRESETS if name != "standard")
_RULES = r"(?:(?:house[\s-]?)?rules?|variants?|mode|preset|regeln|regels|règles)"
_OPTION = "|".join(option.replace("_", "[_ -]") for option in OPTIONS)
_CHOICE = "|".join(
    rf"{option}\W++{value}|{value}\W++{option}".replace("_", "[_ -]")
    for option, values in CHOICES.items()
    for value in values[1:]
    if isinstance(value, str)
)
_STATES_RULES = re.compile(
    rf"""(?ix) \s*+ (?: {_RULES} \s*+ [-:=\u2013\u2014] \s*+ \S
                      | (?:(?:{_PRESET}|standard) \s*+ [,;] \s*+)? (?:{_OPTION}) \s*+ = )"""
)
_HINTS_AT_RULES = re.compile(
    rf"""(?ix) ^ \W*+ (?:{_PRESET}) \W*+ $
       | \b{_RULES} \W++ (?:\w++ \W++)? (?:{_PRESET})\b | \b(?:{_PRESET}) \W++ {_RULES}\b
       | \b(?:{_OPTION}) \s*+ = | \b(?:{_CHOICE}|no\ steal\w*+)\b
       | \b(?:{"|".join(option for option in OPTIONS if "_" in option)})\b"""
)
_AS_A_REMARK = "or put it in quotes if it is only a remark"


def is_title(text: str) -> bool:
    """Whether a line above the headers can be one: it is no mistyped header, and no turn."""
    text = text.lower()
    if NUMBERED.match(text):
        return not _STEP.search(text)
    if is_turn(text, None):
        return False
    if keyed := KEYED.match(text):
        key = keyed[1].strip()
        words = WORD.findall(key)
        names_a_header = {"players", "rules", "seed"}.intersection(words)
        is_mistyped = resembles("_".join(words), GAME_HEADERS + OPTIONS, 0.85)
        return key in _GAMES_NAMES or not (words == [key] or names_a_header or is_mistyped)
    # Without its colon, a header still shows by the kind of its value.
    word, _, value = " ".join(text.split()).partition(" ")
    return not (
        (resembles(word, ["seed", "version"]) and value[:1].isdigit())
        or (resembles(word, ["rules"]) and value.split(",")[0] in PRESETS)
        or (word == "players" and "," in value)
    )


def is_turn(text: str, names: Sequence[str] | None) -> bool:
    """Whether the words are plainly a turn. With `names`, a label must be one of them."""
    text = tidy.turn_line(text.strip(), names or ())
    number = NUMBERED.match(text)
    label = LABEL.match(text, number.end() if number else 0)
    start = label.end() if label else number.end() if number else 0
    if label and names and not number:
        name = label["bare"] or label["double"] or label["single"] or ""
        if loosely(name.strip()) not in map(loosely, names):
            return False
    return bool(PLAIN_STEPS.fullmatch(text, start))


def resembles(word: str, keys: Iterable[str], cutoff: float = 0.75) -> bool:
    return bool(difflib.get_close_matches(word[:30], list(keys), cutoff=cutoff))


def check_title(line: Line, *, rules_are_given: bool) -> None:
    if _is_rules(line.text, hints_count=not rules_are_given):
        cause = "this reads like rules: give them as in 'rules: quick', or a title as 'title: ...'"
        raise failure(line.at(), cause)


def check_comment(line: Line, names: Sequence[str], *, hints_count: bool) -> None:
    comment, where = (line.comment or "")[:1000], line.at(len(line.text))
    if _is_rules(comment, hints_count=hints_count):
        cause = f"this comment reads like rules: give them in the rules header, {_AS_A_REMARK}"
        raise failure(where, cause)
    # Beside a turn, a bare step such as "steal 24" is a remark on that turn.
    if is_turn(comment, names) and not (line.text and PLAIN_STEPS.fullmatch(comment)):
        cause = "a '#' starts a comment, and this one reads like a turn: number turns like '1.'"
        raise failure(where, f"{cause}, {_AS_A_REMARK}")


def _is_rules(text: str, *, hints_count: bool) -> bool:
    if text.lstrip().startswith(('"', "“", "„", "«")):
        return False
    return bool(_STATES_RULES.match(text) or (hints_count and _HINTS_AT_RULES.search(text)))

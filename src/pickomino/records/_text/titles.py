"""What may be a title. It is never a mistyped header, a turn or the rules."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..._core.values.rules import CHOICES, OPTIONS, PRESETS
from .quoting import loosely
from .results import gives_a_score, is_winners, only_starts_as_scores
from .words import (
    GAME_HEADERS,
    KEYED,
    NUMBERED,
    VERBS,
    as_turn,
    is_player,
    is_steps,
    mover_of,
    resembles,
)

WORD = re.compile(r"[^\W\d]+")

_GAMES_NAMES = ("pickomino", "heckmeck", "regenwormen")
_ENDINGS = ("take 00", "steal 00", ",bust")
_STEP = re.compile(r"(?i)\b(?:roll|keep|take|steal|bust|[1-6w]{5,}+|[1-6w]++\s++[1-6w])\b")
_TILES_OR_SCORES = re.compile(
    r"(?i)\b(?:take|steal)s? [0-9]{2}\b|[1-6w]{7}|^(?!.*[0-9]{4})\D++[0-9]{1,3}\D++[0-9]{1,3}\b"
)
# The header has lost its colon, or the line break before it.
_PLAYERS_ASTRAY = re.compile(r"(?:^(?i:players)[\w.]|\wplayers:) [^,]++,")
_LAST_STEP = re.compile(r"\b(?:take [0-9]++|steal [0-9]++|bust)\s*+$")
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
    rf"""(?ix) {_RULES} \s*+ [-:=\u2013\u2014] \s*+ \S
       | (?:(?:{_PRESET}|standard) \s*+ [,;] \s*+)? (?:{_OPTION}) \s*+ ="""
)
_NAMES_RULES = re.compile(
    rf"""(?ix) ^ \W*+ (?:{_PRESET}) \W*+ $
       | \b{_RULES} \W++ (?:\w++ \W++)? (?:{_PRESET})\b | \b(?:{_PRESET}) \W++ {_RULES}\b
       | \b(?:{_OPTION}) \s*+ = | \b(?:{_CHOICE}|no\ steal\w*+)\b
       | \b(?:{"|".join(option for option in OPTIONS if "_" in option)})\b"""
)


def is_title(text: str) -> bool:
    if "players".startswith(text.strip()) or "version".startswith(text.strip()):
        return False
    text = text.lower()
    if NUMBERED.match(text):
        return not _STEP.search(text)
    if is_steps(as_turn(text, ()).steps) and not re.fullmatch(r"take \d\s*+", text):
        return False
    if keyed := KEYED.match(text):
        key = keyed[1].strip()
        words = WORD.findall(key)
        names_a_header = {"players", "rules", "seed"}.intersection(words)
        is_mistyped = resembles("_".join(words), (*GAME_HEADERS, *OPTIONS), 0.85)
        return key in _GAMES_NAMES or not (words == [key] or names_a_header or is_mistyped)
    # Without its colon, a header still shows by the kind of its value.
    word, _, value = " ".join(text.split()).partition(" ")
    return not (
        (value[:1].isdigit() and resembles(word, ["seed", "version"]))
        or (value.split(",")[0] in PRESETS and resembles(word, ["rules"]))
        or (word == "players" and "," in value)
    )


def could_be_play(text: str, names: Sequence[str]) -> bool:
    """Of a line that starts as a turn or the scores do. "2. Spieltag" is a title."""
    turn = as_turn(text, names)
    verb, _, tile = turn.steps.strip().lower().partition(" ")
    is_a_slip = not verb or (not tile.strip("0123456789") and resembles(verb, VERBS))
    is_of_the_players = (":" in text or is_winners(text)) and any(
        re.search(rf"\b{re.escape(loosely(name))}(?![\w'])", loosely(text)) for name in names
    )
    is_play = _TILES_OR_SCORES.search(text) or is_of_the_players or (turn.number and is_a_slip)
    if (turn.said or is_steps(turn.steps)) and is_player(mover_of(turn), names):
        return True
    if turn.said and len(turn.said.value) == 2:  # "Nimm 2" is a title.
        return True
    return bool(is_play and not only_starts_as_scores(text, names)) or not is_title(text)


def is_damaged_play(text: str, names: Sequence[str], turns_above: int) -> bool:
    """Whether a damaged line still tells of the next turn, or of these players' play."""
    if text.lower().startswith(f"turn {turns_above + 1} "):
        return True
    ending = _LAST_STEP.search(text)
    if ending and text[: ending.start()].rstrip(" :,").endswith(tuple(names)):
        return True
    is_no_title = resembles(text[:6].lower(), ["score:"]) or not is_title(text)
    return is_no_title and gives_a_score(text, names)


def could_be_damaged_play(text: str, names: Sequence[str], turns_above: int) -> bool:
    """Whether a line could be the next one cut short, or with one slip in its move."""
    turn, text = as_turn(text, names), text.rstrip()
    rounds, seat = divmod(turns_above, len(names))
    stump = turn.steps.strip(" ,")
    if stump in (str(turns_above + 1), str(rounds + 1)):
        return True
    if any(word.startswith(stump) for word in (names[seat], *VERBS, "Turn", "Score")):
        return True
    if turn.said and turn.said.victim:  # As "2,Bob,take" reads.
        return True
    shape = re.sub("[0-9]", "0", text)
    return any(resembles(shape[-len(ending) :], [ending], 0.85) for ending in _ENDINGS)


def mistyped_opening(text: str) -> str:
    """The header that opens a game, if the line is that cut off or mistyped."""
    for key in ("players", "version"):
        if key.startswith(text.strip()):
            return key
    is_players = resembles(text[:8].lower(), ["players:"]) and not is_title(text)
    return "players" if is_players or _PLAYERS_ASTRAY.search(text) else ""


def is_rules(title: str, *, rules_are_given: bool) -> bool:
    """Beside a rules header, a title may name rules, but not state them."""
    if title.startswith(('"', "“", "„", "«")):
        return False
    return bool(_STATES_RULES.match(title) or (not rules_are_given and _NAMES_RULES.search(title)))

"""The words of the text form, and what a line is by its words alone."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..._core.values.errors import ParseError
from ..._core.words.vocabulary import Said, plain, what_is_said, words_for
from .._record import USUAL_TAGS
from .quoting import LABEL, loosely, name_in

GAME_HEADERS = ("version", "players", "rules", "seed", "start", "optional_dice")
HEADERS = (*GAME_HEADERS, *USUAL_TAGS)
TRANSLATED_HEADERS = ("players", "rules", *USUAL_TAGS)
VERBS = {verb: verb for verb in ("roll", "throw", "keep", "take", "steal", "bust")}
VERBS |= {"takes": "take", "took": "take", "steals": "steal", "stole": "steal"}
VERBS |= {"busts": "bust", "busted": "bust", "keeps": "keep", "kept": "keep"}

KEYED = re.compile(r"([^:=]*+)[:=]\s*+")
END = re.compile(r"(?i)end\.?[\s,;]*+")
_HEADING = re.compile(r"([^\W\d]++)\s*+([0-9]{1,6})[\s:.,;-]*+")
NUMBERED = re.compile(r"([0-9]{1,9})\s*+[.):]")
_TYPED_NUMBER = re.compile(
    r"""(?ix)
    (?: (?:turn|round|move) \s*+ ([0-9]{1,6}) \b \s*+ [-.):\u2013]?
      | \( ([0-9]{1,6}) \)
      | ([0-9]{1,9}) (?: \.0\b | \s*+ [.):] )
      | ([0-9]{1,4}) (?: \s*+ [-\u2013] )? (?= [\s,;]++ (?: (?!w++\b)[^\W\d] | ["'] | [1-6w]{5} ) )
    ) (?: \s*+ [,;] )*+"""
)
_VERB = "|".join(sorted(VERBS, key=len, reverse=True))
_STEPS = re.compile(rf"(?i)(?:(?:{_VERB}|[0-9w]++)(?:[\s,;.]++|$))++")
_PLAIN_STEP = re.compile(r"(?i)(?:take|took|steal|stole)s?[\s,;]++[0-9]|bust|[1-6w]{7}|w\b")
_WHOLE_TURNS = {("take", True), ("steal", True), ("bust", False), ("resign", False)}


class TurnLine(NamedTuple):
    """A line, taken as a turn. Each part comes with its index."""

    number: int | None
    name: str | None
    name_at: int
    steps: str
    steps_at: int
    said: Said | None = None
    """What the steps say, if they are one sentence in a person's own words."""


def header_in(text: str) -> tuple[str, int]:
    """The header that a line gives, or "" for none, and the index of its value."""
    keyed = KEYED.match(text)
    key = header_named(keyed[1]) if keyed else ""
    return (key, keyed.end()) if keyed and key else ("", 0)


@lru_cache(maxsize=2**8)
def header_named(word: str) -> str:
    if (key := "_".join(word.lower().split())) in HEADERS:
        return key
    word = plain(word.strip())
    return next((key for key in TRANSLATED_HEADERS if word in words_for(key)), "")


def round_in(text: str) -> int | None:
    """The number in a heading such as "Round 2"."""
    heading = _HEADING.fullmatch(text)
    return int(heading[2]) if heading and header_named(heading[1]) == "round" else None


def as_turn(text: str, names: Sequence[str], *, typed: bool = True) -> TurnLine:
    """A typed turn has more ways to give its number, and needs no colon after a player's name."""
    numbered = (_TYPED_NUMBER if typed else NUMBERED).match(text)
    number, start = (
        (int(numbered[numbered.lastindex or 0]), numbered.end()) if numbered else (None, 0)
    )
    name, end = None, start
    if label := LABEL.match(text, start):
        name, end = label[0][:-1].strip(), label.end()
        with suppress(ParseError):  # A name with a faulty quote is nobody's.
            name = name_in(label)
    if typed and name not in names:
        text = text[:start] + unicodedata.normalize("NFC", text[start:])
        if (leading := _leading_name(text, start, names)) and leading[1] >= end - 1:
            name, end = leading
    turn = TurnLine(number, name, start, text[end:], end)
    return turn if is_steps(turn.steps) else _as_sentence(turn, text, tuple(names))


def _as_sentence(turn: TurnLine, text: str, names: tuple[str, ...]) -> TurnLine:
    """A mover whom the sentence names counts, whoever wrote it in a chat."""
    starts = [turn.steps_at, turn.name_at]
    for start in starts if is_player(turn.name, names) else reversed(starts):
        said = what_is_said(text[start:], names)
        if said and (said.verb, said.value.isdigit()) in _WHOLE_TURNS:
            name = turn.name if start == turn.steps_at and said.mover is None else None
            return turn._replace(name=name, steps=text[start:], steps_at=start, said=said)
    if turn.number and (said := what_is_said(text, names)) and said.verb in ("take", "steal"):
        return TurnLine(None, None, 0, text, 0, said)  # In "24 nehmen", that was no turn's number.
    stranger, _, rest = turn.steps.strip().partition(" ")
    if turn.name is None and what_is_said(rest, ()) == Said("resign"):
        return turn._replace(name=stranger, said=Said("resign"))
    return turn


def mover_of(turn: TurnLine) -> str | None:
    return turn.said.mover if turn.said and turn.said.mover else turn.name


def is_steps(text: str) -> bool:
    """Whether these are steps that nobody would write for any other purpose."""
    return bool(_PLAIN_STEP.search(text) and _STEPS.fullmatch(text.lstrip(",; \t\xa0")))


def is_player(name: str | None, names: Iterable[str]) -> bool:
    return name is not None and loosely(name) in map(loosely, names)


def resembles(word: str, others: Iterable[str], cutoff: float = 0.75) -> bool:
    return bool(difflib.get_close_matches(word[:30], list(others), cutoff=cutoff))


def _leading_name(text: str, start: int, names: Iterable[str]) -> tuple[str, int] | None:
    """The longest name that the text goes on with, and where the steps start."""
    start = len(text) - len(text[start:].lstrip())
    for name in sorted(names, key=len, reverse=True):
        could_be_a_step = not name.strip("0123456789wW ") or loosely(name) in (*VERBS, "end")
        given, rest = text[start : start + len(name)], text[start + len(name) :]
        if loosely(given) == loosely(name) and not rest[:1].isalnum() and not could_be_a_step:
            return given, len(text) - len(rest.lstrip("-:,;\u2013\u2014 \t\xa0"))
    return None

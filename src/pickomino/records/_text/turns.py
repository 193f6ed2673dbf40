"""Splitting a turn's line into its number, its mover and its steps."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from ..._core.values.errors import ParseError
from ..._core.words.settings import split_at_commas
from ..._core.words.vocabulary import Said, what_is_said
from .._building.draft import TurnLine
from .._errors import Place
from .quoting import LABEL, comparable_name, is_among, name_from_match

VERBS = {verb: verb for verb in ("roll", "throw", "keep", "take", "steal", "bust")}
VERBS |= {"takes": "take", "took": "take", "steals": "steal", "stole": "steal"}
VERBS |= {"busts": "bust", "busted": "bust", "keeps": "keep", "kept": "keep"}

_NUMBER = re.compile(r"([0-9]{1,9})\s*+[.):]")
_TYPED_NUMBER = re.compile(
    r"""(?ix)
    (?: (?:turn|round|move) \s*+ ([0-9]{1,6}) \b \s*+ [-.):\u2013]?
      | \( ([0-9]{1,6}) \)
      | ([0-9]{1,9}) (?: \.0\b | \s*+ [.):] )
      | ([0-9]{1,4}) (?: \s*+ [-\u2013] )? (?= [\s,;]++ (?: (?!w++\b)[^\W\d] | ["'] | [1-6w]{5} ) )
    ) (?: \s*+ [,;] )*+"""
)
_VERB = "|".join(sorted(VERBS, key=len, reverse=True))
_STEPS = re.compile(rf"(?i)[\s,;]*+(?:(?:{_VERB}|[0-9w]++)(?:[\s,;]++|\.?\s*+$))++")
_PLAIN_STEP = re.compile(
    r"(?i)(?:take|took|steal|stole)s?[\s,;]++[0-9]{2}|bust|(?:[1-6w][\s,]?){7}|[1-6w]w\b"
)
_WORD = re.compile(r"[\w\u0300-\u036f]++|\S")
_DICE_WITH_COMMAS = re.compile(r"(?i)\b[1-6w](?:,[1-6w]\b){3,}")
_COMMA_AFTER_A_VERB = re.compile(
    r"(?i)(\b(?:takes?|took|steals?|stole|keeps?|kept) *+)[,;](?= *+[0-9w])"
)
_WHOLE_TURNS = {("take", True), ("steal", True), ("bust", False), ("resign", False)}


def split_turn_line(text: str, at: Place, names: tuple[str, ...], *, typed: bool) -> TurnLine:
    """Split a line such as "2. Bob: take 24" into its number, mover and steps.

    This does not judge whether it is a turn. `at` is where the line starts, and `names` are the
    game's players. `typed` says that a person wrote it, which allows more ways of numbering.
    """
    number_match = (_TYPED_NUMBER if typed else _NUMBER).match(text)
    number, start = None, 0
    if number_match and not (number_match.lastindex == 4 and _starts_with_its_tile(text)):
        number, start = int(number_match[number_match.lastindex or 0]), number_match.end()
    name, end = _find_mover(text, start, names)
    if not (is_among(name, names) or _STEPS.fullmatch(text, end)):
        if parse_turn_sentence(text[start:], names):  # Some hold a colon.
            name, end = None, start
        elif name is None:
            name, end = _find_unknown_mover(text, start)
    if name is not None and (said := parse_turn_sentence(text[end:], names)) and said.mover:
        name = None  # The mover whom a sentence names counts, whoever wrote it.
    return TurnLine(at, number, name, text[end:], start, end)


def parse_turn_sentence(steps: str, names: tuple[str, ...]) -> Said | None:
    """Return what a sentence such as "Anna nimmt die 24" says, if it ends a turn or resigns."""
    said = None if _STEPS.fullmatch(steps) else what_is_said(steps, names)
    return said if said and (said.verb, said.value.isdigit()) in _WHOLE_TURNS else None


def is_move(text: str, names: tuple[str, ...] = ()) -> bool:
    """Return whether a text is made of steps, or is a sentence that ends a turn or resigns."""
    return bool(_STEPS.fullmatch(text) or parse_turn_sentence(text, names))


def is_plain_move(text: str, names: tuple[str, ...] = ()) -> bool:
    """Return whether a text can only be a move, unlike "Take 2", which may be a title."""
    if said := parse_turn_sentence(text, names):
        return len(said.value) != 1
    first = text.replace(";", ",").lstrip(", \t").partition(",")[0]
    return any(_STEPS.fullmatch(part) and _PLAIN_STEP.search(part) for part in (text, first))


def split_steps(text: str, names: tuple[str, ...]) -> Iterable[tuple[str, int]]:
    """Return each step of a turn with its index in the text.

    A comma does not split a sentence, a run of dice, or a verb from its tile.
    """
    if parse_turn_sentence(text, names):
        return [(text.strip(), len(text) - len(text.lstrip()))]
    if "," not in text and ";" not in text:
        text = text.replace("\t", ",")
    text = _DICE_WITH_COMMAS.sub(lambda dice: dice[0].replace(",", " "), text)
    return split_at_commas(_COMMA_AFTER_A_VERB.sub(r"\1 ", text))


def _starts_with_its_tile(text: str) -> bool:
    """Return whether a text is a take or steal, so that "24 nehmen" is not read as turn 24."""
    said = what_is_said(text, ())
    return bool(said and said.verb in ("take", "steal") and said.value.isdigit())


def _find_mover(text: str, start: int, names: tuple[str, ...]) -> tuple[str | None, int]:
    """Return the mover's name at that index, or `None`, and the index where the steps start.

    The name is whatever stands before a colon, or else the longest name of a player.
    """
    name, end = None, start
    if label := LABEL.match(text, start):
        name, end = label[0][:-1].strip(), label.end()
        with suppress(ParseError):  # A name with a faulty quote is nobody's.
            name = name_from_match(label)
    if name in names:
        return name, end
    spellings, longest = _names_that_need_no_colon(names)
    for word in _WORD.finditer(text, start):
        if word.end() > start + longest:
            break
        given = text[start : word.end()].strip()
        if word.end() >= end - 1 and word[0] != ":" and comparable_name(given) in spellings:
            name, end = given, word.end()
    return name, len(text) - len(text[end:].lstrip("-:,;\u2013\u2014 \t\xa0")) if name else end


@lru_cache(maxsize=2**6)
def _names_that_need_no_colon(names: tuple[str, ...]) -> tuple[frozenset[str], int]:
    """Return the players' names that cannot be mistaken for a move, and a limit on their length.

    The names are normalised for comparing. The limit is 10 more than the longest one's length.
    """
    safe = frozenset(comparable_name(name) for name in names if not is_move(name.partition(",")[0]))
    return safe, 10 + max(map(len, safe), default=0)


def _find_unknown_mover(text: str, start: int) -> tuple[str | None, int]:
    """Return the mover in a text such as "Zed take 24" from `start` on, and the move's index.

    The mover is any one word before an unmistakable move. Without one, return `(None, start)`.
    """
    word, _, rest = text[start:].lstrip().partition(" ")
    if word.isalpha() and not is_move(word) and is_plain_move(rest):
        return word, len(text) - len(rest)
    return None, start

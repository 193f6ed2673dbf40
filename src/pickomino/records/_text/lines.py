"""The lines of a text, each parted from its comment, and what kind of line each is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .._failures import Place, failure
from .._limits import MAX_LINE_LENGTH, MAX_LINES, TOO_MANY_LINES
from . import results
from .quoting import BEFORE_COMMENT, QUOTED
from .tidy import INVISIBLE, margin_of, tidied, unquoted_row
from .words import END, as_turn, header_in, is_player, is_steps, mover_of, round_in

Raw: TypeAlias = tuple[int, str]
"""A line's number in the file, and its text. A run of blank lines is one."""

TAG = re.compile(
    rf"\[\s*+(?:(?P<bare>[\w-]++)|(?P<key>{QUOTED}))\s*+(?P<value>{QUOTED})\s*+\][,;\s]*+"
)
_TAGS_KEY = re.compile(rf'\[\s*+([\w-]++|{QUOTED}|"[^"]*+$)\s*+(?:["“”„«»]|$)')
_LONGEST_REMEMBERED = 200
_ENDS = "\n\v\x85\u2028\u2029"
_LINE = re.compile(f"[\\s,;]*[{_ENDS}]|[^{_ENDS}]++[{_ENDS}]?")
_SEED = re.compile("seed: [0-9]++")
_NEEDS_NO_TIDYING = re.compile(rf'[0-9]++\. [^#*"]*+|{_SEED.pattern}')
_TURN_WITH_DICE = re.compile(r"[0-9]{1,9}\. [^:]++: [1-5W]{8} [1-5W],")
_OPENS_WITH_A_STEP = re.compile(r"(?i)\s*+(?:roll|throw|takes?|steals?|bust|[1-6w ]{7,})\b")
_ENDING = re.compile(r"(?i)\b(?:take|took|steal|stole|bust)")


class Line(NamedTuple):
    text: str
    """What stands before the comment, without its indentation."""
    comment: str | None
    """What follows the `#`."""
    number: int
    indent: int

    def at(self, index: int = 0) -> Place:
        return Place(self.number, self.indent + index + 1)


def numbered(blocks: Iterable[str]) -> Iterator[Raw]:
    number = 1
    for block in blocks:
        for line in _LINE.finditer(block):
            yield number, (text := line[0])
            number += 1 if text[-1] in "\v\x85\u2028\u2029" else text.count("\n")


def limited(lines: Iterable[Raw]) -> list[Raw]:
    kept, count = [], 0
    for number, text in lines:
        kept.append((number, text))
        if not text.isspace() and (count := count + 1) > MAX_LINES:
            raise failure(Place(number, 1), TOO_MANY_LINES)
    return kept


def line_of(raw: Raw, names: Sequence[str], *, typed: bool) -> Line:
    number, text = raw[0], raw[1].rstrip(_ENDS)
    if _NEEDS_NO_TIDYING.fullmatch(text):
        return Line(text, None, number, 0)
    parts = _remembered_parts if len(text) <= _LONGEST_REMEMBERED else _parts
    words, comment, indent = parts(text, tuple(names), typed)
    return Line(words, comment, number, indent)


def _parts(text: str, names: tuple[str, ...], typed: bool) -> tuple[str, str | None, int]:
    margin = margin_of(text) if typed else len(text) - len(text.lstrip("\ufeff"))
    text, comment = _parted(text[margin:])
    if typed and not text and comment and _is_a_numbered_turn(comment, names):
        margin, (text, comment) = margin + 1, _parted(comment)
    if typed and len(text) <= MAX_LINE_LENGTH:
        if '"' in text and not text.lstrip().startswith("["):
            text, in_a_cell = _parted(unquoted_row(text))
            comment = comment if in_a_cell is None else in_a_cell
        text = tidied(text.rstrip(INVISIBLE))
    words = text.lstrip() if text.replace(";", "").replace(",", "").strip() else ""
    return words, comment, margin + len(text) - len(words)


_remembered_parts = lru_cache(maxsize=2**8)(_parts)  # An archive repeats its headers.


@lru_cache(maxsize=2**8)
def kind_of(text: str, names: tuple[str, ...], *, typed: bool) -> str:
    """A header's key or a tag's, or else a word in capitals."""
    # These two differ from game to game, so no cache helps them, and they need no grammar.
    if _TURN_WITH_DICE.match(text):
        return "TURN"
    if _SEED.fullmatch(text) and not is_player("seed", names):
        return "seed"
    turn, key = as_turn(text, names, typed=typed), header_in(text)[0]
    is_by_a_player = is_player(mover_of(turn), names)
    has_steps = bool(turn.said) or is_steps(turn.steps)
    is_in_english = "_".join(text.lower().split()).startswith((f"{key}:", f"{key}=", f"{key}_"))
    # A player may be called "Date", or "Ort" as the German header is.
    if key and not (is_by_a_player and ((typed and has_steps) or not is_in_english)):
        return key
    if tag := _TAGS_KEY.match(text):
        return f"tag {tag[1]}"
    if END.fullmatch(text):
        return "END"
    if round_in(text) is not None and not is_by_a_player:
        return "ROUND"
    is_a_move = typed and is_by_a_player and (has_steps or turn.steps.strip().isdigit())
    if results.is_resignation(text, turn, is_a_move=is_a_move) or (
        turn.number is None and not is_a_move and results.is_result(text, names)
    ):
        return "RESULT"
    seems_a_turn = has_steps or is_by_a_player or _OPENS_WITH_A_STEP.match(text)
    return "TURN" if turn.number is not None or turn.said or (typed and seems_a_turn) else "OTHER"


def _parted(text: str) -> tuple[str, str | None]:
    before = BEFORE_COMMENT.match(text) if "#" in text else None
    if not before or before.end() == len(text):
        return text, None
    return before[0], text[before.end() + 1 :]


def _is_a_numbered_turn(comment: str, names: Sequence[str]) -> bool:
    """As in `#1 Ann: take 24`, where the `#` means "number"."""
    if not comment[0].isdigit() or len(comment) > MAX_LINE_LENGTH:
        return False
    turn = as_turn(_parted(comment)[0], names)
    is_whole = is_steps(turn.steps) and bool(_ENDING.search(turn.steps))
    return is_whole and turn.number is not None and (not turn.name or is_player(turn.name, names))

"""Where one game ends in a text of several.

It looks for a line that only the start of a game has, and goes back from there over the title
and headers to the last turn of the game before. So it costs little, and a fault in one game
does not hide the next.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .._limits import MAX_LINE_LENGTH
from . import remarks, tidy
from .headers import header_in
from .keys import END, SCORES, WINNER
from .lines import NUMBERED, TAG

_CANDIDATE = re.compile(r"[Pp](?i:layers)|[Vv](?i:ersion)|\n1[.)]")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|^\d\d?\.\d\d?\.")
_NAMED_SCORES = re.compile(r"([^\W\d]++)[^\d,;]*+\d{1,3}\b\D++\d{1,3}\b")
_TURN_OR_REMARK = re.compile(r"[0-9]++\. |#")
_MOST_TRIES = 2000  # Far more false starts than any game has, and a bound on the time for junk.
_FURTHEST_BACK = 200  # Lines between a game's last turn and the next one's players.


def end_of_game(text: str, limit: int) -> int | None:
    """Where the second game starts, if one does before `limit`."""
    seen: dict[str, int] = {}  # Where this game's opening lines are.
    position, tries = 0, _MOST_TRIES
    while tries and (candidate := _CANDIDATE.search(text, position, limit)):
        start = text.rfind("\n", 0, candidate.end()) + 1
        position = end if (end := text.find("\n", candidate.end())) >= 0 else len(text)
        if candidate[0][0] != "\n" and _TURN_OR_REMARK.match(text, start):
            continue  # The word is in a name or a comment.
        line, tries = _tidied(text, start, position), tries - 1
        key = "turn" if candidate[0][0] == "\n" and not _DATE.search(line) else header_in(line)[0]
        if key in ("players", "version", "turn"):
            cut = _cut_above(text, start, key, seen)
            if cut is not None:
                return cut
            seen[key] = start
    return None


def _cut_above(text: str, start: int, key: str, seen: dict[str, int]) -> int | None:
    """Where the game with this opening line starts, unless it is the first game."""
    gaps, first_header, has_content = [], start, False
    for place, line in _lines_above(text, start):
        if not line:
            gaps.append(place)
        elif END.fullmatch(line.partition("#")[0]):
            return None if key == "turn" and not has_content else text.index("\n", place) + 1
        elif _belongs_to_a_body(line, text, seen):
            if key == "turn":  # Its players header is mistyped, or its turns count by round.
                return gaps[-1] if gaps and has_content and "turn" in seen else None
            return gaps[-1] if gaps else first_header
        elif place == max(seen.values(), default=None):
            # No turn lies between. Only a header that comes again after a gap opens a game.
            return gaps[0] if gaps and key in seen and key != "turn" else None
        elif not line.startswith("#"):
            has_content = True
            first_header = place if header_in(line)[0] or TAG.match(line) else first_header
    return start if key != "turn" and key in seen else None


def _lines_above(text: str, start: int) -> Iterator[tuple[int, str]]:
    for _ in range(_FURTHEST_BACK):
        if not start:
            return
        end, start = start - 1, text.rfind("\n", 0, start - 1) + 1
        yield start, _tidied(text, start, end)


def _tidied(text: str, start: int, end: int) -> str:
    return tidy.any_line(text[start : min(end, start + MAX_LINE_LENGTH)].strip()).strip()


def _belongs_to_a_body(line: str, text: str, seen: dict[str, int]) -> bool:
    if line.startswith(("#", "[")) or header_in(line)[0]:
        return False
    line = line.partition(" #")[0]
    if not seen:
        return bool(NUMBERED.match(line)) and remarks.is_turn(line, None)
    if closing := SCORES.match(line):
        return len(re.findall("[0-9]+", line[closing.end() :])) > 1
    if (
        "players" in seen
        and (scores := _NAMED_SCORES.match(line))
        and not remarks.is_turn(line, None)
    ):
        return scores[1] in text[seen["players"] : text.index("\n", seen["players"])]
    if NUMBERED.match(line):
        return not _DATE.search(line)
    return bool(WINNER.match(line)) or remarks.is_turn(line, None)

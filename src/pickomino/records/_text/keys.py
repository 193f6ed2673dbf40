"""The words that a text record's lines start with."""

import re

from .._record import USUAL_TAGS

GAME_HEADERS = ("version", "players", "rules", "seed", "start", "optional_dice")
HEADERS = (*GAME_HEADERS, *USUAL_TAGS)

END = re.compile(r"(?i)end\.?[\s,;]*+")
SCORES = re.compile(
    r"(?i)(?:(?:final|end)\s++)?(?:scores?|results?|totals?|standings?|worms|final)\b[\s:=,;-]*+"
)
WINNER = re.compile(r"(?i)(?:winners?|won by)\b[\s:=,;-]*+")
ROUND = re.compile(r"(?i)round\s++([0-9]{1,6})[\s:.,;-]*+")

_STEP = r"(?:(?:take|steal)\s++[0-9]{1,2}|bust|[1-6w]{1,12}+\s++(?:[1-6w]++|bust)|[1-6w]{7,12}+)"
PLAIN_STEPS = re.compile(rf"(?i)\s*+{_STEP}(?:\s*+[,;]\s*+(?:{_STEP}|[1-6w]++))*+[\s.,;]*+")
"""Steps that nobody would write for any other purpose."""

"""Evens out what people, chat windows and spreadsheets do to a typed line.

This is the only place that knows of such habits. Where it can, it blanks what it removes,
so that the columns in errors stay true.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from .keys import HEADERS
from .lines import NUMBERED
from .quoting import LABEL, loosely, written

_MARKS = "\ufeff\u200b\u200e\u200f\u2060"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_CHAT = re.compile(
    rf"(?:\[(?:{_DATE},?\s)?{_TIME}(?:,\s{_DATE})?\]|{_DATE},?\s{_TIME}\s-)\s*+"
    r"(?P<sender><[^>]++>|[^:]++:)"
)
_DECORATION = re.compile(r"(?:```\w*+|sep=.|[-=_*~|:+\u2013\u2014\s,;]++)\s*+")
_MARGIN = re.compile(rf"(?:[>,;\s{_MARKS}]|[-*•\u2013]\s)*+")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t])) *+"((?:[^"]|"")*+)"(?= *+(?:[,;\t]|$))')
_EMPTY_CELL = re.compile(r'(?:^|(?<=[,;\t]))""(?=[,;\t]|$)')
_HEADER_CELL = re.compile(rf"(?i)\s*+({'|'.join(HEADERS)}) *+:? *+[,;\t][,;\t ]*+(?![:=])")
_PLAYERS = re.compile(r"(?i)\s*+players\b")

_COLUMN_NAMES = re.compile(
    r"(?i)(?:(?:turn|round|no|nr|player|name|move|action|result|ending|tile|dice|throw|step"
    r"|comment|note)s?\.?(?: ?\d++)?(?: *+[,;\t]\s*+|\s*+$)){2,}"
)
_NUMBER = re.compile(
    r"""(?ix)
    (?: (?:turn|round|move) \s*+ \#? ([0-9]{1,6}) \b \s*+ [-.):\u2013]?
      | \( ([0-9]{1,6}) \)
      | ([0-9]{1,6}) (?: \.0\b | \s*+ [.):] )
      | ([0-9]{1,4}) (?: \s*+ [-\u2013] )? (?= [\s,;]++ (?: (?!w++\b)[^\W\d] | " | [1-6w]{5} ) )
    ) [\s,;]*+"""
)
_AFTER_A_NAME = re.compile(r"\s*+[-:,;\u2013\u2014]?(?<![^\W_])[\s,;]*+")
_STEP_WORDS = {"roll", "throw", "keep", "take", "steal", "bust", "end"}
_VERBS = {"takes": "take", "took": "take", "steals": "steal", "stole": "steal"}
_VERBS |= {"busts": "bust", "busted": "bust", "keeps": "keep", "kept": "keep"}
_VERB = re.compile(rf"(?i)\b(?:{'|'.join(_VERBS)})\b")
_TILE_IN_ITS_OWN_CELL = re.compile(r"(?i)\b(take|steal|keep) *+[,;](?= *+[0-9w])")
_DICE_WITH_COMMAS = re.compile(r"(?i)\b[1-6w](?:,[1-6w]\b){3}")
_COMMA_AMONG_DICE = re.compile(r"(?i)(?<=\b[1-6w]),(?=[1-6w]\b)")


def any_line(text: str) -> str:
    """Without a chat's prefix, markup, or a spreadsheet's quotes and empty cells."""
    text = _blanked(_EMPTY_CELL.sub("  ", text.rstrip(_MARKS)), _MARGIN)
    indent = len(text) - len(text := text.lstrip())
    if chat := _CHAT.match(text):
        # A sender who gives a bare move is its mover.
        rest = text[chat.end() :].lstrip()
        is_mover = chat["sender"][0] != "<" and ":" not in rest and not _NUMBER.match(rest)
        is_mover &= not rest.startswith("#") and rest.lower().rstrip(". ") != "end"
        skipped = chat.start("sender") if is_mover else len(text) - len(rest)
        indent, text = indent + skipped, text[skipped:]
    if _DECORATION.fullmatch(text):
        return ""
    if text.startswith("|"):
        text = re.sub(r" *\| *", "\t", text).strip()
    if text.startswith(("#", "[")):
        return " " * indent + text
    content, mark, comment = _unquoted(text).partition("#")
    if content.startswith("**") or ":**" in content or "**:" in content:
        content = content.replace("**", "")
    if cell := _HEADER_CELL.match(content):
        content = f"{cell[1]}:".ljust(cell.end()) + content[cell.end() :]
    text = content + mark + comment if mark else content.rstrip(",;\t ")
    return " " * indent + text


def turn_line(text: str, names: Sequence[str]) -> str:
    """With its number as `3.`, its name as `Ann:`, and plain steps."""
    if _COLUMN_NAMES.fullmatch(text):
        return ""
    head, text = "", unicodedata.normalize("NFC", text)
    if number := _NUMBER.match(text):
        digits = next(filter(None, number.groups()))
        head = f"{digits}.".ljust(number.end()) if text[0] in "(TtRrMm" else _numbered(number)
        text = text[number.end() :]
    elif number := NUMBERED.match(text):
        head, text = number[0], text[number.end() :]
    label, text = _label(text, names)
    return head + label + steps(text)


def steps(text: str) -> str:
    if "," not in text and ";" not in text:
        text = text.replace("\t", ",")
    if _DICE_WITH_COMMAS.search(text):  # So many lone faces in a row cannot each be a step.
        text = _COMMA_AMONG_DICE.sub(" ", text)
    text = _VERB.sub(lambda verb: _VERBS[verb[0].casefold()].ljust(len(verb[0])), text)
    return _TILE_IN_ITS_OWN_CELL.sub(r"\1 ", text)


def _numbered(number: re.Match[str]) -> str:
    plain = NUMBERED.fullmatch(number[0].rstrip())
    return number[0] if plain else f"{number[3] or number[4]}.".ljust(number.end())


def _label(text: str, names: Sequence[str]) -> tuple[str, str]:
    """A player's name needs no colon after it, and no quotes."""
    label = LABEL.match(text)
    if label and (label["bare"] is None or label["bare"].strip() in names):
        return label[0], text[label.end() :]
    for name in sorted(names, key=len, reverse=True):
        end = len(name)
        could_be_a_step = not name.strip("0123456789wW ") or loosely(name) in _STEP_WORDS
        if could_be_a_step or loosely(text[:end]) != loosely(name):
            continue
        if after := _AFTER_A_NAME.match(text + " ", end):
            if label and label.end() > after.end():
                break  # The name goes on, so it is someone else's.
            return f"{written(text[:end])}:", text[after.end() :].rjust(len(text) - end - 1)
    return (label[0], text[label.end() :]) if label else ("", text)


def _unquoted(text: str) -> str:
    """A spreadsheet's quotes go, except those round the players' names."""
    if '"' not in text:
        return text
    if text.startswith('"'):
        text = _QUOTED_CELL.sub(_cell, text, count=1).lstrip()
    content, mark, comment = text.partition(" #")
    if _PLAYERS.match(text) or NUMBERED.match(text) and LABEL.match(text.partition(" ")[2]):  # noqa: RUF021
        return text
    is_row = re.match(r'[^,;\t"]*+[,;\t]', text) and not re.match(r"[^,;\t]*: ", text)
    return _QUOTED_CELL.sub(_cell, content) + mark + comment if is_row else text


def _cell(cell: re.Match[str]) -> str:
    return " " + cell[1].replace('""', '"')


def _blanked(text: str, pattern: re.Pattern[str]) -> str:
    match = pattern.match(text)
    assert match
    return text[match.end() :].rjust(len(text))

"""Evens out what chats, mail and Markdown do to a typed line.

Where it can, it blanks what it removes, so that the columns in errors stay true.
"""

from __future__ import annotations

import csv
import re

from .._limits import MAX_LINE_LENGTH
from .quoting import quoted
from .words import END, HEADERS, as_turn

INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?[Mm]\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_MARGIN = re.compile(
    rf"""(?x) (?: [\s,;]*+ (?: [>{INVISIBLE}] | [-*•\u2013]\  ) )*+
    (?: \s*+ (?: \[(?:{_DATE},?\s)?{_TIME}(?:,\s{_DATE})?\] | {_DATE},?\s{_TIME}\s- ) \s*+
        (?: <[^>\#]++> | (?P<sender> [^:\#]++ (?:\#[0-9]++)? : ) ) )?"""
)
_DECORATION = re.compile(r"```\w*+|sep=.?|[-=_*~|:+\u2013\u2014\s,;]++")
_FIRST_CELL = re.compile(r"(\w++) *+:? *+[,;\t][,;\t ]*+(?![:=])")
_FIRST_DELIMITER = re.compile(r'\s*+(?:"(?:[^"]|"")*+" *+|[^,;\t":]*+(?::(?!\t))?)([,;\t]|$)')
_DICE_WITH_COMMAS = re.compile(r"(?i)\b[1-6w](?:,[1-6w]\b){3}")
_COMMA_AMONG_DICE = re.compile(r"(?i)(?<=\b[1-6w]),(?=[1-6w]\b)")
_COMMA_AFTER_A_VERB = re.compile(
    r"(?i)(\b(?:takes?|took|steals?|stole|keeps?|kept) *+)[,;](?= *+[0-9w])"
)


def margin_of(text: str) -> int:
    """The length of quote marks, bullets, and a chat's time and sender."""
    margin = _MARGIN.match(text)
    assert margin  # It may be empty.
    said = text[margin.end() :].partition("#")[0].strip()
    # A sender who gives a bare move is its mover.
    if margin["sender"] and said and ":" not in said and not END.fullmatch(said):
        return margin.start("sender") if as_turn(said, ()).number is None else margin.end()
    return margin.end()


def tidied(text: str) -> str:
    """Without rules, bold marks and the bars of a table, and with a colon after a header."""
    content = text.lstrip(",; \t\xa0")
    indent = " " * (len(text) - len(content))
    if _DECORATION.fullmatch(content.rstrip(",; \t")):
        return ""
    if content.startswith("|"):
        content = "\t".join(cell.strip() for cell in content.split("|")).strip()
    if content.startswith("["):
        return indent + content
    if content.startswith("**") or ":**" in content or "**:" in content:
        content = content.replace("**", "")
    if (cell := _FIRST_CELL.match(content)) and cell[1].lower() in HEADERS:
        content = f"{cell[1]}:".ljust(cell.end()) + content[cell.end() :]
    return indent + content


def unquoted_row(text: str) -> str:
    """A spreadsheet's row with no column names above it is the text of its cells."""
    if not (first := _FIRST_DELIMITER.match(text)):
        return text
    delimiter = first[1] or ","
    key, *cells = list(filter(str.strip, cells_of(text, delimiter))) or [""]
    if key.lower().strip(" :") == "players" and len(cells) > 1:
        cells = [quoted(cell.strip()) for cell in cells]
    return delimiter.join([key, *cells])


def cells_of(line: str, delimiter: str) -> list[str]:
    line = line[:MAX_LINE_LENGTH].replace("\n", " ")
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def tidied_steps(text: str) -> str:
    """With commas between the steps, and none inside one."""
    if "," not in text and ";" not in text:
        text = text.replace("\t", ",")
    if _DICE_WITH_COMMAS.search(text):  # So many lone faces in a row cannot each be a step.
        text = _COMMA_AMONG_DICE.sub(" ", text)
    return _COMMA_AFTER_A_VERB.sub(r"\1 ", text)

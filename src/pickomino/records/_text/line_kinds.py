"""Deciding what a line of text is, from its own shape and the players above it."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from ..._core.words.vocabulary import plain, what_is_said, words_for
from .._building.draft import ResultLine, RoundLine, TurnLine
from .._errors import Place
from .._limits import LINE_TOO_LONG, MAX_LINE_LENGTH
from .._record import USUAL_TAGS
from .lines import (
    LINE_ENDS,
    MARGIN,
    NumberedLine,
    split_off_comment,
    strip_markdown,
    unquoted_cells,
)
from .quoting import QUOTED, is_among, quoted, unquoted
from .results import is_list_of_numbers, parse_named_scores
from .score_lists import (
    is_surely_a_score_list,
    may_note_a_game,
    names_in_a_closing_list,
    parse_total,
    split_off_date,
    split_off_word,
    words_for_a_total,
    words_for_scores,
)
from .turns import is_move, is_plain_move, parse_turn_sentence, split_turn_line

GAME_HEADERS = ("version", "players", "rules", "seed", "start", "optional_dice")
RESULT_KEYS = ("scores", "winner", "resigned")

GAME_OR_TITLE = Phrase(
    "this could be a game or a title: write a game as 'scores: Ann 8, Bob 5' or as"
    " '12.7. Ann 8, Bob 5', a remark after '#', and a title after 'title:'"
)
_TURN_OR_COMMENT = Phrase(
    "this could be a turn or a comment: write '1.' for a turn's number, or '# 1' for a comment"
)
_ENGLISH_WORDS_FOR_SCORES = (
    "score",
    "scores",
    "result",
    "results",
    "total",
    "totals",
    "standing",
    "standings",
)
_WRITTEN_TURN = re.compile(
    r"([0-9]{1,9})\. (?:([\w ]++): )?((?:[1-5W]{5}|take |steal |bust)[0-9W ,a-z]{,999}+)\n"
)
_BARE_ENDING = re.compile(r"(?:([^\W\d]++): )?(take [0-9]{2}|steal [0-9]{2}|bust)\n")
_TAG = re.compile(
    rf"\[\s*+(?:(?P<bare>[\w-]++)|(?P<key>{QUOTED}))\s*+(?P<value>{QUOTED})\s*+\][,;\s]*+"
)
_KEY_AND_SEPARATOR = re.compile(r"([^:=,;\t]*+)(?:\s*+([:=])|[,;\t])\s*+")
_FIRST_WORDS = re.compile(r"([^\W\d]++(?: [^\W\d]++)?)[\s-]*+"), re.compile(r"([^\W\d]++)[\s-]*+")
_END = re.compile(r"(?i)end\.?[\s,;]*+")
_ROUND = re.compile(r"([^\W\d]++)\s*+([0-9]{1,6})[\s:.,;-]*+")
_TILE_AT_THE_END = re.compile(r"(?:^|(?<=\s))(?:2[1-9]|3[0-6])[\s.,;]*+$")


class LineKind(Enum):
    """What a line is. Prose is anything that is none of the others, such as a title."""

    BLANK = auto()
    COMMENT = auto()
    HEADER = auto()
    TAG = auto()
    TURN = auto()
    RESULT = auto()
    END = auto()
    PROSE = auto()


# Only a saved game has these, so that they stay prose in a typed one.
_KEYS_OF_SAVED_GAMES = {
    "forfeited": LineKind.HEADER,
    "reached": LineKind.HEADER,
    "places": LineKind.RESULT,
}


class Line(NamedTuple):
    """A line of text, with its kind and the parts that were found in it."""

    kind: LineKind
    at: Place
    item: TurnLine | RoundLine | ResultLine | None = None
    """What the line adds to a game's body. Prose such as "Round 2" has one too, which counts only
    where no title can stand."""
    text: str = ""
    """The whole line without its comment."""
    key: str = ""
    value: str = ""
    is_marked: bool = False
    """Whether a colon or brackets show that the key is meant as one."""
    comment: str | None = None
    fault: Phrase | ParseError | None = None
    date: str = ""
    """The date that stands before a list of scores."""
    is_total: bool = False
    """Whether a word for a total stands before a list of scores."""


def classify_line(raw: NumberedLine, names: tuple[str, ...], *, typed: bool) -> Line:
    """Parse one line of a text record, and return it as a turn, header, tag, result or the like.

    `names` are the players of the game being read. `typed` is false in a game that a program saved,
    where Markdown, spreadsheet cells and dated lists of scores are not recognised.
    """
    if turn := match_simple_turn(raw, names):
        return Line(LineKind.TURN, turn.at, turn)
    number, text = raw[0], raw[1].rstrip(LINE_ENDS)
    start = 0 if text[:1].isalpha() else _margin_length(text[:MAX_LINE_LENGTH])
    at, text = Place(number, start + 1), text[start:]
    if text.startswith("[") and (tag := _TAG.match(text)) and text[tag.end() :][:1] in ("", "#"):
        return _line_for_bracket_tag(tag, at)._replace(comment=text[tag.end() + 1 :] or None)
    words, comment = split_off_comment(text[: MAX_LINE_LENGTH + 1])
    if len(words) > MAX_LINE_LENGTH:
        return Line(LineKind.PROSE, at, fault=LINE_TOO_LONG)
    comment = None if comment is None else text[len(words) + 1 :]
    if typed and words:
        words, in_a_cell = split_off_comment(_join_cells(words))
        words, comment = strip_markdown(words), comment if in_a_cell is None else in_a_cell
    if not words and comment is None:
        return Line(LineKind.BLANK, at)
    if not words:
        fault = _TURN_OR_COMMENT if typed and _is_a_numbered_turn(comment or "", names) else None
        return Line(LineKind.COMMENT, at, comment=comment, fault=fault)
    if typed and (dated := _match_dated_list(words, at)):
        return dated._replace(text=words, comment=comment)
    line = _classify_text(words, at, names, typed)
    if typed and line.kind in (LineKind.PROSE, LineKind.TURN, LineKind.RESULT):
        line = _as_total_or_unclear_list(line, words, names)
    return line._replace(text=words, comment=comment)


def match_simple_turn(raw: NumberedLine, names: tuple[str, ...]) -> TurnLine | None:
    """Return the parts of a turn's line in the exact saved layout, or like "Ann: take 24".

    Return `None` for any other line, or if its mover is not among `names`. This is only a short cut
    before the full parser, but most lines take it.
    """
    at = Place(raw[0], 1)
    if found := _WRITTEN_TURN.fullmatch(raw[1]):
        turn = TurnLine(at, int(found[1]), found[2], found[3], found.end(1) + 1, found.start(3))
    elif (found := _BARE_ENDING.fullmatch(raw[1])) and not _is_a_key(found[1] or ""):
        turn = TurnLine(at, None, found[1], found[2], 0, found.start(2))
    else:
        return None
    return turn if turn.name is None or turn.name in names else None


def _is_a_key(word: str) -> bool:
    """Return whether a word is the key of a header, a tag or a result."""
    return bool(key_for_word(word)) or word in _KEYS_OF_SAVED_GAMES


@lru_cache(maxsize=2**8)
def key_for_word(word: str) -> str:
    """Return the key of the header, tag or result that a word means in any language, or ""."""
    word = " ".join(plain(word).replace("_", " ").split())
    key = word.replace(" ", "_")
    return key if key in GAME_HEADERS + USUAL_TAGS + RESULT_KEYS else keys_by_word().get(word, "")


@cache
def keys_by_word() -> dict[str, str]:
    """Return the words for headers, tags and results in all languages, each with its key."""
    translated = ("players", "rules", *USUAL_TAGS, "scores", "winner")
    found = {word: key for key in translated for word in words_for(key)}
    words = [
        f"{first}{word}" for first in ("", "final ", "end ") for word in _ENGLISH_WORDS_FOR_SCORES
    ]
    return found | dict.fromkeys([*words, "worms", "final"], "scores")


def _margin_length(text: str) -> int:
    """Return how many characters of indentation, bullets or a chat's prefix start the line."""
    margin = MARGIN.match(text)
    assert margin  # It may be empty.
    start, said = margin.end(), text[margin.end() :].partition("#")[0].strip()
    # In a chat, a sender who gives a bare move is its mover.
    if (sender := margin["sender"]) and (key_for_word(sender[:-1]) or is_move(said)):
        start = margin.start("sender")
    return len(text) - len(text[start:].lstrip(",; \t\xa0").lstrip())


def _join_cells(text: str) -> str:
    """Return a spreadsheet's row as plain text, without empty cells or CSV's quotes."""
    (first, *others), delimiter = unquoted_cells(text)
    if len(others) > 1 and key_for_word(first.strip(" :")) == "players":
        others = [quoted(name.strip()) for name in others]
    return delimiter.join([first, *others]).lstrip()


def _classify_text(text: str, at: Place, names: tuple[str, ...], typed: bool) -> Line:
    """Parse a record's line, without margin or comment, as a header, tag, turn, result or prose.

    `at` is where the text starts, and `names` are the players of the game being read. `typed` says
    that a person wrote the game, which allows freer spellings.
    """
    if tag := _TAG.fullmatch(text):
        return _line_for_bracket_tag(tag, at)
    keyed = _KEY_AND_SEPARATOR.match(text)
    if keyed and not typed and (kind := _KEYS_OF_SAVED_GAMES.get(key := keyed[1])):
        value = text[keyed.end() :].rstrip()
        item = ResultLine(at, key, value) if kind is LineKind.RESULT else None
        return Line(kind, at, item, key=key, value=value, is_marked=True)
    if keyed and (key := key_for_word(keyed[1])):
        value, is_marked = text[keyed.end() :], bool(keyed[2])
        # A player may be called "Date", or "Ort" as the German header is.
        is_a_turn = typed and is_among(keyed[1], names) and is_move(value, names)
        if not is_a_turn and (is_marked or key not in RESULT_KEYS):
            return _line_with_key(key, value, at, is_marked=is_marked, typed=typed)
    if _END.fullmatch(text):
        return Line(LineKind.END, at)
    if "version".startswith(text):  # A saved game that is cut off in its first word.
        return Line(LineKind.HEADER, at, key="version")
    heading = _ROUND.fullmatch(text)
    if heading and key_for_word(heading[1]) == "round" and not is_among(heading[1], names):
        return Line(LineKind.PROSE, at, RoundLine(at, int(heading[2])))
    turn = split_turn_line(text, at, names, typed=typed)
    said = parse_turn_sentence(turn.steps, names)
    if said and said.verb == "resign":
        name = said.mover or turn.name
        resigned = ResultLine(at, "resigned", quoted(name or ""))
        return Line(LineKind.RESULT if name else LineKind.PROSE, at, resigned, key="resigned")
    if (
        turn.number is None
        and not is_move(turn.steps, names)
        and (result := _match_result_without_colon(text, at, names))
    ):
        return result
    if _is_surely_a_turn(turn, text, names):
        return Line(LineKind.TURN, at, turn)
    may_be_a_turn = turn.number is not None or is_move(text)
    return Line(LineKind.PROSE, at, turn if may_be_a_turn else None)


def _match_dated_list(text: str, at: Place) -> Line | None:
    """Return the result in a line such as "12.7. Ann 9, Bob 12", or else `None`."""
    date, rest = split_off_date(text) or ("", "")
    scores = split_off_word(rest, words_for_scores()) or rest
    if split_off_word(rest, words_for_a_total()) or not is_surely_a_score_list(scores):
        return None
    return _line_with_key("scores", scores, at, is_marked=True, typed=True)._replace(date=date)


def _as_total_or_unclear_list(line: Line, text: str, names: tuple[str, ...]) -> Line:
    """Return a parsed line, reclassified if its `text` is a total or may be a dated game.

    A text such as "Total: Ann 17, Bob 12" becomes a result with `is_total`. One that starts with a
    date or digit and may list scores gets a parse error, so that no game vanishes into a title. Any
    other line comes back as it is. `names` are the players of the game being read.
    """
    date, rest = split_off_date(text) or ("", text)
    if (sums := split_off_word(rest, words_for_a_total())) and len(parse_total(sums)) > 1:
        is_marked = line.kind is LineKind.RESULT and line.is_marked
        total = _line_with_key("scores", sums, line.at, is_marked=is_marked, typed=True)
        return total._replace(is_total=True)
    if line.kind is LineKind.RESULT or not (date or text[0].isdigit()) or is_move(text, names):
        return line
    if line.kind is LineKind.PROSE:
        is_unclear = may_note_a_game(text)
    else:
        is_unclear = sum(is_among(name, names) for name in names_in_a_closing_list(text)) > 1
    return Line(LineKind.PROSE, line.at, fault=GAME_OR_TITLE) if is_unclear else line


def _line_with_key(key: str, value: str, at: Place, *, is_marked: bool, typed: bool) -> Line:
    """Return the parsed header, tag or result line that has this key and trimmed value.

    `is_marked` says that a colon or an equals sign followed the key. `typed` says that a person
    wrote the line, so that commas and semicolons round even a tag's value are dropped.
    """
    value = value.strip().strip(",; \t" if typed or key not in USUAL_TAGS else "").strip()
    if key in RESULT_KEYS:
        return Line(
            LineKind.RESULT,
            at,
            ResultLine(at, key, value),
            key=key,
            value=value,
            is_marked=is_marked,
        )
    kind = LineKind.HEADER if key in GAME_HEADERS else LineKind.TAG
    return Line(kind, at, key=key, value=value, is_marked=is_marked)


def _line_for_bracket_tag(tag: re.Match[str], at: Place) -> Line:
    """Return the line for a tag such as `[table "3"]`, with a fault if an escape is wrong."""
    try:
        key, value = tag["bare"] or unquoted(tag["key"]), unquoted(tag["value"])
    except ParseError as error:
        return Line(LineKind.TAG, at, fault=error)
    return Line(LineKind.TAG, at, text=tag[0], key=key, value=value, is_marked=True)


def _match_result_without_colon(text: str, at: Place, names: tuple[str, ...]) -> Line | None:
    """Return the result in a line such as "Winner Ann" or "Ann 8, Bob 5", or else `None`."""
    for pattern in _FIRST_WORDS:
        first = pattern.match(text)
        key = key_for_word(first[1]) if first else ""
        value = text[first.end() :].lstrip(",; \t") if first else ""
        is_scores = key == "scores" and not re.search("[0-9]{4}", value)  # That is a year.
        states_scores = is_scores and (
            is_list_of_numbers(value) or len(parse_named_scores(value, names)) > 1
        )
        first_word = re.split(r"[\s,;.!]", value)[0]
        if states_scores or (key == "winner" and is_among(first_word, _first_words(names))):
            return Line(LineKind.RESULT, at, ResultLine(at, key, value), key=key, value=value)
    scores = parse_named_scores(text, names)
    is_of_the_players = any(is_among(name, names) for name, _ in scores)
    is_a_list = re.search(r"[0-9]\D*?[,;&/\u2013-]", text) and not re.search("[0-9]{3}", text)
    if len(scores) > 1 and (is_of_the_players or is_a_list):
        return Line(LineKind.RESULT, at, ResultLine(at, "scores", text), key="scores", value=text)
    return None


def _first_words(names: tuple[str, ...]) -> list[str]:
    """Return the first word of each name."""
    return [name.split()[0] for name in names if name.split()]


def _is_surely_a_turn(turn: TurnLine, text: str, names: tuple[str, ...]) -> bool:
    """Return whether a line that was split as a turn can only be one, and so is no title."""
    if is_among(turn.name, names):
        is_marked = turn.number is not None or ":" in text[: turn.steps_index]
        first = turn.steps.partition(",")[0]
        if (
            is_marked
            or is_move(first)
            or what_is_said(first, names)
            or _TILE_AT_THE_END.search(text)
        ):
            return True
    is_a_tile = turn.steps.strip(" .,;").isdigit() and _TILE_AT_THE_END.search(text)
    is_a_slip = (
        names and turn.number and len(turn.steps.split()) == 2 and _TILE_AT_THE_END.search(text)
    )
    return bool(is_a_tile or is_a_slip) or is_plain_move(turn.steps, names)


def _is_a_numbered_turn(comment: str, names: tuple[str, ...]) -> bool:
    """Return whether a comment reads like a whole turn with its number, as in "#2. Bob: bust"."""
    if not comment[:1].isdigit():
        return False
    turn = split_turn_line(
        split_off_comment(comment[:MAX_LINE_LENGTH])[0], Place(0), names, typed=True
    )
    is_whole = parse_turn_sentence(turn.steps, names) or (
        is_move(turn.steps)
        and (_TILE_AT_THE_END.search(turn.steps) or "bust" in turn.steps.lower())
    )
    is_by_a_player = turn.name is None or is_among(turn.name, names)
    return turn.number is not None and is_by_a_player and bool(is_whole)

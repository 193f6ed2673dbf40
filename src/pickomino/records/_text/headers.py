"""What stands above the turns: a title, headers and tags."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import unquote

from ..._core.support.arguments import shown, suggestion
from ..._core.values.dice import Dice
from ..._core.values.errors import ParseError
from ..._core.values.game import Game, new_game
from ..._core.values.house_rule import HouseRule
from ..._core.values.rules import OPTIONS, PRESETS
from ..._core.values.state import State
from ..._core.words.language import Phrase
from ..._core.words.rules_text import parse_rules
from ..._core.words.settings import parts, read_settings, truth, whole_number
from ..._core.words.vocabulary import words_for
from .._failures import failure, located
from .._json import syntax
from .._json.reader import read_notes
from .._limits import MAX_TITLE_LINES
from .._record import check_version
from .._replay import read_seed
from . import players, titles
from .lines import TAG, Line
from .quoting import unquoted
from .words import (
    GAME_HEADERS,
    HEADERS,
    KEYED,
    TRANSLATED_HEADERS,
    as_turn,
    header_in,
    is_steps,
    resembles,
)

PLAYERS_FIRST = Phrase("a header like 'players: Ann, Bob' must come first")
_NOTHING = ("-", "\u2013", "\u2014")  # Word processors lengthen a lone hyphen.


class Headers:
    def __init__(self, *, typed: bool, reading: int) -> None:
        """`reading`: which of the meanings of the players header to take."""
        self._typed, self._reading = typed, reading
        self._given: dict[str, tuple[Line, int]] = {}  # Each with the index of its value.
        self._titles: list[Line] = []
        self._tags: dict[str, str] = {}
        self.names: tuple[str, ...] = ()
        self.has_another_reading = False
        self.version: int | None = None

    def __contains__(self, key: str) -> bool:
        return key in self._given

    def add(self, line: Line) -> str | None:
        """Take in a line. Returns its comment, unless that was part of a title or a tag."""
        if line.text.startswith("{"):
            raise failure(line.at(), Phrase("nothing may stand before a JSON record"))
        if tag := TAG.fullmatch(line.text):
            key = tag["bare"] or located(line.at(), unquoted, tag["key"])
            self._add_tag(line, key, located(line.at(), unquoted, tag["value"]))
            return line.comment
        key, index = header_in(line.text)
        if key in GAME_HEADERS:
            self._add_header(line, key, index)
            return line.comment
        if not key and (self._given or not titles.is_title(line.text)):
            raise failure(line.at(), self.what_is_wrong(line.text))
        if not key and len(self._titles) == MAX_TITLE_LINES:
            raise failure(
                line.at(), Phrase("no header follows {most} lines of title", most=MAX_TITLE_LINES)
            )
        text, comment = line.text, line.comment
        # The `#` of "Game #3", "C#" or a web address is part of the text.
        if comment is not None and (comment[:1].isdigit() or not text[-1].isspace()):
            text, comment = f"{text}#{comment}", None
        value = text[index:].rstrip(",; \t" if self._typed else "").strip()
        if key:
            self._add_tag(line, key, value)
        else:
            self._titles.append(line._replace(text=value))
        return comment

    def _add_header(self, line: Line, key: str, index: int) -> None:
        if key in self:
            raise failure(line.at(), Phrase("the header {key} is given twice", key=repr(key)))
        self._given[key] = line, index
        if key == "version":  # At once, since a newer version may have other headers.
            with self._value(key) as text:
                check_version(version := whole_number(text, Phrase("the version")))
            self.version = version
        if key == "players":
            readings = players.readings(line, index) if self._typed else [line]
            self.has_another_reading = len(readings) > 1
            self.names = tuple(players.names_in(readings[self._reading], index))
            if len(self.names) < 2:
                cause = Phrase("a game needs 2 to 7 players: put commas between their names")
                raise failure(line.at(index), cause)

    def _add_tag(self, line: Line, key: str, value: str) -> None:
        if key in self._tags:
            raise failure(line.at(), Phrase("the tag {key} is given twice", key=shown(key)))
        if self._typed and key.lower() in GAME_HEADERS:
            raise failure(line.at(), _as_a_header(key.lower()))
        self._tags[key] = value

    def tags(self) -> dict[str, str]:
        lines = [line.text for line in self._titles]
        lines += [self._tags["title"]] if "title" in self._tags else []
        return self._tags | ({"title": "\n".join(lines)} if lines else {})

    def start(self, house_rules: Sequence[HouseRule]) -> Game:
        for title in self._titles if self._typed else ():
            if titles.is_rules(title.text.partition("#")[0], rules_are_given="rules" in self):
                raise failure(
                    title.at(),
                    Phrase(
                        "this reads like rules: give them as in 'rules: quick',"
                        " or a title as 'title: ...'"
                    ),
                )
        rules, seed, optional_dice = PRESETS["standard"], None, False
        if "rules" in self:
            with self._value("rules") as text:
                rules = parse_rules(text, house_rules=house_rules)
        with self._value("players"):
            state = new_game(self.names, rules=rules, manual_dice=True).state
        if "seed" in self:
            with self._value("seed") as text:
                seed = read_seed(text)
        if "optional_dice" in self:
            with self._value("optional_dice") as text:
                optional_dice = truth(text)
        if "start" in self:
            with self._value("start") as text:
                state = _position(text, state)
        with self._value(next(k for k in ("start", "optional_dice", "players") if k in self)):
            return Game.from_state(
                state,
                names=self.names,
                seed=seed,
                manual_dice=seed is None,
                optional_dice=optional_dice,
            )

    def what_is_wrong(self, text: str) -> Phrase:
        """No message quotes a value, which may be the seed."""
        if not self.names and (is_steps(as_turn(text, ()).steps) or text[0].isdigit()):
            return PLAYERS_FIRST
        keyed = KEYED.match(text)
        words = titles.WORD.findall((keyed[1] if keyed else text).lower())
        key = "_".join(words if keyed else words[:1])
        if titles.mistyped_opening(text).startswith(text.strip()):
            return Phrase("the game is cut off in its first line")
        if key in HEADERS:
            cause = _as_a_header(key)
        elif key in OPTIONS and key != "house_rules":
            cause = Phrase(
                "an option belongs in the rules header, as in 'rules: {key}=...'", key=key
            )
        elif keyed or resembles(key, GAME_HEADERS):
            cause = Phrase("unknown header {key}: {hint}", key=shown(key), hint=_header_like(key))
        else:
            cause = Phrase("expected a header, or a turn like '1. Ann: take 24'")
        return Phrase(
            "{cause} (a remark can go after a '#', and a tag like [name \"text\"])", cause=cause
        )

    @contextmanager
    def _value(self, key: str) -> Iterator[str]:
        """Gives a header's value, and places any fault in the block there."""
        line, index = self._given[key]
        try:
            yield line.text[index:].rstrip().rstrip(",; \t")
        except ValueError as error:
            column = getattr(error, "column", None) or 1
            raise failure(line.at(index + column - 1), error) from None


def _header_like(word: str) -> Phrase:
    spellings = [*HEADERS, *(each for key in TRANSLATED_HEADERS for each in words_for(key))]
    is_foreign = resembles(word, spellings) and not resembles(word, HEADERS)
    return suggestion(word, spellings if is_foreign else HEADERS)


def _as_a_header(key: str) -> Phrase:
    return Phrase("write this header as '{key}: ...'", key=key)


def _position(text: str, usual: State) -> State:
    readers = {
        "grill": _tiles,
        "stacks": _stacks,
        "player": whole_number,
        "kept": Dice,
        "thrown": Dice,
        "rolling": truth,
        "notes": lambda text: read_notes(syntax.parse(unquote(text)), "notes"),
    }
    given = read_settings(parts(text), readers)
    given.setdefault("stacks", usual.stacks)
    return State.setup(rules=usual.rules, **given)


def _tiles(text: str) -> list[int]:
    if not text.strip():
        raise ParseError(Phrase("write '-' for no tiles"))
    return (
        []
        if text.strip() in _NOTHING
        else [whole_number(t, Phrase("a tile")) for t in text.split()]
    )


def _stacks(text: str) -> list[list[int]]:
    return list(map(_tiles, text.split("/")))

"""What stands above the turns: a title, headers and tags."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..._core.support.arguments import shown, suggestion
from ..._core.values.dice import Dice
from ..._core.values.errors import ParseError
from ..._core.values.game import Game, new_game
from ..._core.values.rules import Rules
from ..._core.values.state import State
from ..._core.words.rules_text import parse_rules
from ..._core.words.settings import parts, read_settings, truth, whole_number
from .._failures import failure, located
from .._limits import MAX_TITLE_LINES
from .._record import USUAL_TAGS, check_version
from .._replay import read_seed
from . import players, remarks
from .keys import GAME_HEADERS, HEADERS
from .lines import KEYED, TAG, Line
from .quoting import unquoted

PLAYERS_FIRST = "a header like 'players: Ann, Bob' must come first"
_NOTHING = ("-", "\u2013", "\u2014")  # Word processors lengthen a lone hyphen.


class Headers:
    def __init__(self, *, typed: bool) -> None:
        self._typed = typed
        self._given: dict[str, tuple[Line, int]] = {}  # Each with the index of its value.
        self.titles: list[Line] = []
        self.tags: dict[str, str] = {}
        self.names: list[str] = []
        self.version: int | None = None

    def __contains__(self, key: str) -> bool:
        return key in self._given

    def add(self, line: Line) -> Line:
        """Take in a line. It comes back without its comment if that was part of a title or tag."""
        if line.text.startswith("{"):
            raise failure(line.at(), "nothing may stand before a JSON record")
        if tag := TAG.fullmatch(line.text.rstrip(",; \t")):
            key = tag["bare"] or located(line.at(), unquoted, tag["key"])
            self._tag(line, key, located(line.at(), unquoted, tag["value"]))
            return line
        key, index = header_in(line.text)
        if key in GAME_HEADERS:
            self._header(line, key, index)
            return line
        if _is_no_comment(line):
            line = line._replace(text=f"{line.text}#{line.comment}", comment=None)
        if key:
            self._tag(line, key, line.text[index:].strip())
        elif self._given or not remarks.is_title(line.text):
            raise failure(line.at(), self._what_is_wrong(line.text))
        elif len(self.titles) == MAX_TITLE_LINES:
            raise failure(line.at(), f"no header follows {MAX_TITLE_LINES} lines of title")
        else:
            self.titles.append(line)
        return line

    def all_tags(self) -> dict[str, str]:
        lines = [line.text.strip() for line in self.titles]
        lines += [self.tags["title"]] if "title" in self.tags else []
        return self.tags | ({"title": "\n".join(lines)} if lines else {})

    def start(self) -> Game:
        rules, seed, optional_dice = Rules(), None, False
        if "rules" in self:
            with self._value("rules") as text:
                rules = parse_rules(text)
        with self._value("players"):
            state = new_game(self.names, rules=rules).state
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

    def _header(self, line: Line, key: str, index: int) -> None:
        if key in self:
            raise failure(line.at(), f"the header {key!r} is given twice")
        self._given[key] = line, index
        if key == "version":  # At once, since a newer version may have other headers.
            with self._value(key) as text:
                check_version(version := whole_number(text, "the version"))
            self.version = version
        if key == "players":
            self.names = (players.typed_names if self._typed else players.names)(line, index)

    def _tag(self, line: Line, key: str, value: str) -> None:
        if key in self.tags:
            raise failure(line.at(), f"the tag {shown(key)} is given twice")
        if self._typed and key.lower() in GAME_HEADERS:
            raise failure(line.at(), f"write this header as '{key.lower()}: ...'")
        self.tags[key] = value

    @contextmanager
    def _value(self, key: str) -> Iterator[str]:
        """Gives a header's value, and places any fault in the block there."""
        line, index = self._given[key]
        try:
            yield line.text[index:].rstrip().rstrip(",;")
        except ValueError as error:
            column = getattr(error, "column", None) or 1
            raise failure(line.at(index + column - 1), str(error)) from None

    def _what_is_wrong(self, text: str) -> str:
        """No message quotes a value, which may be the seed."""
        if not self.names and (remarks.is_turn(text, None) or text[0].isdigit()):
            return PLAYERS_FIRST
        keyed = KEYED.match(text)
        words = remarks.WORD.findall((keyed[1] if keyed else text).lower())
        key = "_".join(words if keyed else words[:1])
        if key in HEADERS:
            cause = f"write this header as '{key}: ...'"
        elif key in remarks.OPTIONS:
            cause = f"an option belongs in the rules header, as in 'rules: {key}=...'"
        elif keyed or remarks.resembles(key, GAME_HEADERS):
            cause = f"unknown header {shown(key)}: {suggestion(key, HEADERS)}"
        else:
            cause = "expected a header, or a turn like '1. Ann: take 24'"
        return f"{cause} (a remark can go after a '#', and a tag like [name \"text\"])"


def header_in(text: str) -> tuple[str, int]:
    """The header that a line gives, or "" for none, and the index of its value."""
    keyed = KEYED.match(text)
    key = "_".join(keyed[1].lower().split()) if keyed else ""
    return (key, keyed.end()) if keyed and key in (*GAME_HEADERS, *USUAL_TAGS) else ("", 0)


def _is_no_comment(line: Line) -> bool:
    """In a title or a tag, the `#` of "Game #3" or of a web address is part of the text."""
    if line.comment is None or remarks.is_turn(line.comment, None):
        return False
    return line.comment[:1].isdigit() or not line.text[-1].isspace()


def _position(text: str, usual: State) -> State:
    readers = {
        "grill": _tiles,
        "stacks": _stacks,
        "player": whole_number,
        "kept": Dice,
        "thrown": Dice,
        "rolling": truth,
    }
    given = read_settings(parts(text), readers)
    given.setdefault("stacks", usual.stacks)
    return State.setup(rules=usual.rules, **given)


def _tiles(text: str) -> list[int]:
    if not text.strip():
        raise ParseError("write '-' for no tiles")
    return [] if text.strip() in _NOTHING else [whole_number(t, "a tile") for t in text.split()]


def _stacks(text: str) -> list[list[int]]:
    return list(map(_tiles, text.split("/")))

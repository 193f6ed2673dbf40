"""The game that a draft's headers set up."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from ..._core.values.errors import ParseError
from ..._core.values.game import Game, new_game
from ..._core.values.house_rule import HouseRule
from ..._core.values.rules import PRESETS, Rules
from ..._core.values.state import State
from ..._core.words.language import Phrase
from ..._core.words.rules_text import parse_rules
from ..._core.words.settings import read_boolean, whole_number
from .._errors import Place, parse_error_at
from .._record import Record
from .._replay import read_seed
from .._text.position import read_reached_settings, read_start_settings
from .._text.quoting import NAME, name_from_match
from .._versions import check_version
from .draft import Draft, PlacedText


def version_in(draft: Draft) -> int:
    """0 for a typed game."""
    if draft.is_typed:
        return 0
    with header(draft, "version") as text:
        check_version(version := whole_number(text, Phrase("the version")))
    return version


def start(draft: Draft, house_rules: Sequence[HouseRule]) -> Game:
    given, rules, seed, optional_dice = draft.headers, PRESETS["standard"], None, False
    if "rules" in given:
        with header(draft, "rules") as text:
            rules = parse_rules(text, house_rules=house_rules)
    with header(draft, "players"):
        game = _unplayed(draft.names, rules)
    if "seed" in given:
        with header(draft, "seed") as text:
            seed = read_seed(text)
    if "optional_dice" in given:
        with header(draft, "optional_dice") as text:
            optional_dice = read_boolean(text)
    if given.keys().isdisjoint(("seed", "optional_dice", "start")):
        return game
    with header(draft, "start" if "start" in given else "optional_dice") as text:
        return Game.from_state(
            _position(text, game.state) if "start" in given else game.state,
            names=draft.names,
            seed=seed,
            manual_dice=seed is None,
            optional_dice=optional_dice,
        )


@lru_cache(maxsize=2**8)  # A club's games repeat their players.
def _unplayed(names: tuple[str, ...], rules: Rules) -> Game:
    return new_game(names, rules=rules, manual_dice=True)


@contextmanager
def header(draft: Draft, key: str) -> Iterator[str]:
    """Gives a header's value, and places any fault of the block there."""
    text, at = draft.headers.get(key) or PlacedText("", Place(draft.line))
    try:
        yield text
    except ValueError as error:
        raise parse_error_at(at.after((getattr(error, "column", None) or 1) - 1), error) from None


def forfeits_in(draft: Draft, game: Game) -> tuple[int, ...]:
    if "forfeited" not in draft.headers:
        return ()
    with header(draft, "forfeited") as text:
        names = [name_from_match(found) for found in re.finditer(rf"(?x)(?:^|,){NAME}", text)]
        if not set(names) <= set(game.names):
            raise ParseError("list the players who forfeited as the players line has them")
        return Record(game, forfeited=map(game.names.index, names)).forfeited


def reached_in(draft: Draft) -> dict[str, Any]:
    """What the turns led to when the game was saved."""
    with header(draft, "reached") as text:
        return read_reached_settings(text)


def _position(text: str, usual: State) -> State:
    given = read_start_settings(text)
    given.setdefault("stacks", usual.stacks)
    return State.setup(rules=usual.rules, **given)

"""The results of many games as flat rows, one for each player of each game."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from tempfile import SpooledTemporaryFile
from typing import Any

from .._core.support.arguments import instance
from .._core.values.game import Game
from .._core.words.rules_text import format_rules
from ..records._record import USUAL_TAGS, Record
from ._players import Players

_BYTES_HELD_IN_MEMORY = 2**18


def results(
    records: Iterable[Record | Game],
    *,
    same: Mapping[str, str] | None = None,
    with_rules: bool = False,
) -> Iterator[dict[str, Any]]:
    """Yield a flat dict for each player of each finished game, for pandas or a rating library.

    ``game`` numbers all the games from 1, unfinished ones included. The last keys are the usual
    tags, which are ``None`` where a game lacks them. Players are named as in the :func:`standings`,
    so all the games are read before the first row is given.

    >>> from pickomino import league, records
    >>> next(league.results([records.Record(new_game(["Ann", "Bob"]), resigned=0)]))
    {'game': 1, 'name': 'Ann', 'seat': 0, 'place': 2, 'worms': 0, 'how': 'resigned', 'title': ...}

    :param same: as for :func:`standings`.
    :param with_rules: add the key ``rules``, with which a table of these rows reads back whatever
        the tiles or the house rules.
    """
    return _rows_of_all_games(
        records, Players(same), with_rules=instance(with_rules, bool, "with_rules")
    )


def _rows_of_all_games(
    records: Iterable[Record | Game], players: Players, *, with_rules: bool
) -> Iterator[dict[str, Any]]:
    """Yield a dict of game number, name, seat, place and worms for each seat of each finished game.

    All the games are read first, so that `players` can settle on one spelling of each name.
    `with_rules` adds the game's rules as text.
    """
    # The last game may show that Bob and bob are two people, so no row can be given yet.
    # They wait in a temporary file, so that memory does not grow with the season.
    with SpooledTemporaryFile(_BYTES_HELD_IN_MEMORY, "w+", encoding="ascii") as waiting:
        for number, record in players.met_in(records):
            for row in _rows_of_one_game(number, record, with_rules=with_rules):
                waiting.write(f"{json.dumps(row)}\n")
        waiting.seek(0)
        for row in map(json.loads, waiting):
            yield row | {"name": players.name_of(row["name"])}


def _rows_of_one_game(number: int, record: Record, *, with_rules: bool) -> Iterator[dict[str, Any]]:
    """Yield a dict for each seat: the game's `number`, name, seat, place, worms, ending and tags.

    An unfinished game yields nothing. `with_rules` adds the game's rules as text.
    """
    if result := record.result:
        about = {tag: record.tags.get(tag) for tag in USUAL_TAGS}
        if with_rules:
            about["rules"] = format_rules(record.game.start.rules)
        for seat, name in enumerate(record.game.names):
            yield {
                "game": number,
                "name": name,
                "seat": seat,
                "place": result.places[seat],
                "worms": result.scores[seat],
                "how": result.how,
                **about,
            }

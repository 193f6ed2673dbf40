"""Turning a room into plain JSON values and back, in this format and the earlier one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from .. import records
from .._core.support.arguments import instance, integer, shown
from .._core.support.immutable import FrozenMap
from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule
from .._core.words.language import Phrase
from ..bots import Bot
from ._state import (
    AnyRoom,
    Bookkeeping,
    News,
    RoomState,
    Seat,
    bookkeeping_of,
    check_house_rule_names,
    with_built_in_bots,
)

_FORMAT, _VERSION = "pickomino-room", 2
_PLAIN_FIELDS = ("turn_limit", "away_after", "stand_in", "host", "games_started", "version")


def room_to_dict(room: RoomState) -> dict[str, object]:
    check_house_rule_names(room)
    bookkeeping = bookkeeping_of(room)
    return {
        "format": _FORMAT,
        "format_version": _VERSION,
        **{name: getattr(room, name) for name in _PLAIN_FIELDS},
        "rules": records.rules_to_dict(room.rules),
        "seats": [attrs.asdict(seat, recurse=False) for seat in room.seats],
        "game": room.game and records.to_dict(room.game),
        "records": [records.to_dict(record) for record in room.records],
        "ledger": {
            **attrs.asdict(bookkeeping, recurse=False),
            "action_versions": list(bookkeeping.action_versions),
            "seen": dict(bookkeeping.seen),
            "news": [attrs.asdict(each, recurse=False) for each in bookkeeping.news],
            "gave_up": list(bookkeeping.gave_up),
            "comments": {str(turn): text for turn, text in bookkeeping.comments.items()},
        },
    }


def room_from_dict(
    room_class: type[AnyRoom],
    data: object,
    house_rules: Iterable[HouseRule],
    bots: Mapping[str, Bot],
) -> AnyRoom:
    """Return the room that the data describes, or raise `ParseError` with what is wrong."""
    if not isinstance(data, Mapping) or data.get("format") != _FORMAT:
        raise ParseError("this is not a room")
    if data.get("format_version") not in (1, _VERSION):
        raise ParseError("this room is from a later release; upgrade pickomino")
    known_rules, bots = list(house_rules), with_built_in_bots(bots)
    try:
        fields = {name: data[name] for name in _PLAIN_FIELDS}
        fields["rules"] = records.rules_from_dict(data["rules"], house_rules=known_rules)
        fields["seats"] = [Seat(**seat) for seat in data["seats"]]
        _check_bots_are_given([data["stand_in"], *(seat.bot for seat in fields["seats"])], bots)
        if data["game"] is not None:
            fields["game"] = records.from_dict(data["game"], house_rules=known_rules)
        if data["format_version"] == 1:
            return room_class(**_upgrade_first_format(fields, data["ledger"]), bots=bots)
        fields["records"] = tuple(
            records.Record.from_dict(each, house_rules=known_rules) for each in data["records"]
        )
        return room_class(**fields, bots=bots, _bookkeeping=_read_bookkeeping(data["ledger"]))
    except ParseError:
        raise
    except KeyError as error:
        raise ParseError(f"the room lacks {error}") from error
    except (TypeError, ValueError) as error:
        raise ParseError(f"the room cannot be read: {error.args[0]}") from error


def _check_bots_are_given(names: Iterable[str | None], bots: Mapping[str, Bot]) -> None:
    """Raise `ParseError` if one of the names, other than `None`, is not a key of `bots`."""
    for name in names:
        if name is not None and name not in bots:
            cause = Phrase(
                "the bot {name} is not among those given:"
                " a command takes it with --plugin, and a function with bots=",
                name=shown(name),
            )
            raise ParseError(cause)


def _read_bookkeeping(data: Any) -> Bookkeeping:
    """Build a room's private counters, times and news from the JSON dict that stores them."""
    comments = instance(data["comments"], Mapping, "the comments")
    converted = {
        "action_versions": tuple(integer(each, "a version") for each in data["action_versions"]),
        "seen": FrozenMap(data["seen"]),
        "news": tuple(News(**each) for each in data["news"]),
        "gave_up": tuple(integer(each, "a seat") for each in data["gave_up"]),
        "comments": FrozenMap({int(turn): text for turn, text in comments.items()}),
    }
    return Bookkeeping(**data | converted)


def _upgrade_first_format(fields: dict[str, Any], old_bookkeeping: Any) -> dict[str, Any]:
    """Return the arguments for a `Room`, given the fields of one that was stored in format 1.

    That format did not store who was removed, or in which order players gave up. Both are worked
    out from the news in `old_bookkeeping`, as far as it tells.
    """
    added = {"action_versions": [old_bookkeeping["move_version"]], "gave_up": [], "comments": {}}
    bookkeeping = _read_bookkeeping(old_bookkeeping | added)
    game, seats = fields.get("game"), list(fields["seats"])
    players = seats[: len(game.names)] if game else []
    is_resigned = len(players) == 2 and any(seat.has_resigned for seat in players)
    is_over = game and (game.is_terminal() or is_resigned)
    oldest_news = min((news.version for news in bookkeeping.news), default=0)
    gave_up_at: dict[int, int] = {}  # The room's version at which each player gave up.
    for player, seat in enumerate(players):
        own_news = [n for n in bookkeeping.news if (n.name, n.owner) == (seat.name, seat.owner)]
        if seat.has_left and own_news and own_news[-1].type == "removed":
            seats[player] = attrs.evolve(seat, was_removed=True)
        if seat.has_resigned:
            resignations = [news.version for news in own_news if news.type == "resigned"]
            gave_up_at[player] = max(resignations, default=0)
        elif seat.has_left:
            # Without news of it, the seat was left before the oldest news.
            left_at = own_news[-1].version if own_news else oldest_news
            if not is_over or left_at <= bookkeeping.move_version:
                gave_up_at[player] = left_at if own_news else 0
    gave_up = tuple(sorted(gave_up_at, key=lambda player: gave_up_at[player]))
    return fields | {"seats": seats, "_bookkeeping": attrs.evolve(bookkeeping, gave_up=gave_up)}

"""A room as plain data."""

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
from ._bots import to_bots
from ._ledger import Ledger, News
from ._seats import Seat
from ._state import AnyRoom, RoomState, check_rule_names, ledger_of

_FORMAT, _VERSION = "pickomino-room", 2
_PLAIN_FIELDS = ("turn_limit", "away_after", "stand_in", "host", "games_started", "version")


def written(room: RoomState) -> dict[str, object]:
    check_rule_names(room)
    ledger = ledger_of(room)
    return {
        "format": _FORMAT,
        "format_version": _VERSION,
        **{name: getattr(room, name) for name in _PLAIN_FIELDS},
        "rules": records.rules_to_dict(room.rules),
        "seats": [attrs.asdict(seat, recurse=False) for seat in room.seats],
        "game": room.game and records.to_dict(room.game),
        "records": [records.to_dict(record) for record in room.records],
        "ledger": {
            **attrs.asdict(ledger, recurse=False),
            "action_versions": list(ledger.action_versions),
            "seen": dict(ledger.seen),
            "news": [attrs.asdict(each, recurse=False) for each in ledger.news],
            "gave_up": list(ledger.gave_up),
            "comments": {str(turn): text for turn, text in ledger.comments.items()},
        },
    }


def read(
    kind: type[AnyRoom], data: object, house_rules: Iterable[HouseRule], bots: Mapping[str, Bot]
) -> AnyRoom:
    if not isinstance(data, Mapping) or data.get("format") != _FORMAT:
        raise ParseError("this is not a room")
    if data.get("format_version") not in (1, _VERSION):
        raise ParseError("this room is from a later release; upgrade pickomino")
    known, bots = list(house_rules), to_bots(bots)
    try:
        fields = {name: data[name] for name in _PLAIN_FIELDS}
        fields["rules"] = records.rules_from_dict(data["rules"], house_rules=known)
        fields["seats"] = [Seat(**seat) for seat in data["seats"]]
        _check_bots([data["stand_in"], *(seat.bot for seat in fields["seats"])], bots)
        if data["game"] is not None:
            fields["game"] = records.from_dict(data["game"], house_rules=known)
        if data["format_version"] == 1:
            return kind(**_from_the_first_format(fields, data["ledger"]), bots=bots)
        kept = [records.Record.from_dict(each, house_rules=known) for each in data["records"]]
        return kind(**fields, bots=bots, records=tuple(kept), _ledger=_ledger(data["ledger"]))
    except ParseError:
        raise
    except KeyError as error:
        raise ParseError(f"the room lacks {error}") from error
    except (TypeError, ValueError) as error:
        raise ParseError(f"the room cannot be read: {error.args[0]}") from error


def _check_bots(names: Iterable[str | None], bots: Mapping[str, Bot]) -> None:
    for name in names:
        if name is not None and name not in bots:
            cause = Phrase(
                "the bot {name} is not among those given:"
                " a command takes it with --plugin, and a function with bots=",
                name=shown(name),
            )
            raise ParseError(cause)


def _ledger(data: Any) -> Ledger:
    comments = instance(data["comments"], Mapping, "the comments")
    read = {
        "action_versions": tuple(integer(each, "a version") for each in data["action_versions"]),
        "seen": FrozenMap(data["seen"]),
        "news": tuple(News(**each) for each in data["news"]),
        "gave_up": tuple(integer(each, "a seat") for each in data["gave_up"]),
        "comments": FrozenMap({int(turn): text for turn, text in comments.items()}),
    }
    return Ledger(**data | read)


def _from_the_first_format(fields: dict[str, Any], old: Any) -> dict[str, Any]:
    """It did not note who gave up when, or who was removed, but its latest news tell."""
    new = {"action_versions": [old["move_version"]], "gave_up": [], "comments": {}}
    ledger, game = _ledger(old | new), fields.get("game")
    seats, times = list(fields["seats"]), {}
    players = seats[: len(game.names)] if game else []
    is_resigned = len(players) == 2 and any(seat.has_resigned for seat in players)
    is_over = game and (game.is_terminal() or is_resigned)
    for number, seat in enumerate(players):
        own = [each for each in ledger.news if (each.name, each.owner) == (seat.name, seat.owner)]
        if seat.has_left and own and own[-1].type == "removed":
            seats[number] = attrs.evolve(seat, was_removed=True)
        if seat.has_resigned:
            times[number] = max(
                (each.version for each in own if each.type == "resigned"), default=0
            )
        elif seat.has_left:
            # Without news of it, the seat was left before the oldest news.
            left_at = own[-1].version if own else min((n.version for n in ledger.news), default=0)
            if not is_over or left_at <= ledger.move_version:
                times[number] = left_at if own else 0
    gave_up = tuple(sorted(times, key=times.__getitem__))
    return fields | {"seats": seats, "_ledger": attrs.evolve(ledger, gave_up=gave_up)}

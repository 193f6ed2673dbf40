"""What the owner of a server chose on starting it."""

from __future__ import annotations

from collections.abc import Mapping

import attrs
from starlette.requests import HTTPConnection

import pickomino as pk
from pickomino.bots import Bot


@attrs.frozen(kw_only=True)
class Settings:
    """The arguments of `make_app` that concern play, after they have been checked."""

    pace: float = attrs.field(converter=float)
    away_after: float = attrs.field(converter=float)
    think_limit: float = attrs.field(converter=float)
    house_rules: tuple[pk.HouseRule, ...]
    bots: Mapping[str, Bot]


def settings_of(connection: HTTPConnection) -> Settings:
    """Return the settings with which the server that received this request was started."""
    settings: Settings = connection.app.state.settings
    return settings

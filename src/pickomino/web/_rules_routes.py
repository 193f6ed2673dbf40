"""The routes that tell of rules and bots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypedDict, get_args, get_origin

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import bots, referee

from ._guards import to_rules
from ._hall import table_of
from ._refusals import language_of

# A house rule is code, which no page can send.
_OPTIONS = {each.name: each.type for each in attrs.fields(pk.Rules) if each.name != "house_rules"}


class Options(TypedDict):
    """What a host may choose. An option lists its values, unless it is typed in."""

    presets: list[str]
    bots: list[str]
    options: dict[str, list[str]]


class RuleBook(TypedDict):
    """A rule set: its text, its options as text, and each rule's sentence by its id."""

    rules: str
    options: dict[str, str]
    sentences: dict[str, str]


async def options(request: Request) -> Response:
    answer: Options = {
        "presets": list(pk.PRESETS),
        "bots": list(bots.BOTS),
        "options": {name: _values(kind) for name, kind in _OPTIONS.items()},
    }
    return JSONResponse(answer)


async def rule_book(request: Request) -> Response:
    rules = to_rules(request.query_params.get("rules", "standard"))
    answer: RuleBook = {
        "rules": pk.format_rules(rules),
        "options": {name: _as_text(getattr(rules, name)) for name in _OPTIONS},
        "sentences": dict(referee.rule_book(rules, language=language_of(request))),
    }
    return JSONResponse(answer)


async def ruling(request: Request) -> Response:
    game, action = table_of(request).game, pk.parse_action(request.query_params.get("action", ""))
    said = referee.explain(game.state, action, language=language_of(request), names=game.names)
    return JSONResponse({"legal": said.legal, "text": said.text})


def _values(kind: object) -> list[str]:
    """None where there are too many to list."""
    if kind is bool:
        return ["false", "true"]
    return list(get_args(kind)) if get_origin(kind) is Literal else []


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return " ".join(f"{tile}:{worms}" for tile, worms in value.items())
    return str(value).lower()


ROUTES: list[BaseRoute] = [
    Route("/api/options", options),
    Route("/api/rule-book", rule_book),
    Route("/api/rooms/{key}/ruling", ruling),
]

"""The routes that tell of rules and bots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypedDict, get_args, get_origin

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import referee

from ._guards import to_rules
from ._hall import table_of
from ._refusals import language_of

_OPTIONS = {each.name: each.type for each in attrs.fields(pk.Rules) if each.name != "house_rules"}


class Options(TypedDict):
    """What a host may choose. An option lists its values, unless it is typed in."""

    presets: list[str]
    preset_options: dict[str, dict[str, str]]
    bots: list[str]
    options: dict[str, list[str]]
    house_rules: dict[str, str]


class RuleBook(TypedDict):
    """A rule set: its text, its options as text, and each rule's sentence by its id."""

    rules: str
    options: dict[str, str]
    house_rules: list[str]
    sentences: dict[str, str]


class Ruling(TypedDict):
    """The referee's word. `text` is the `verdict`, and then the sentences of the `rules`."""

    legal: bool
    verdict: str
    rules: list[str]
    text: str


async def options(request: Request) -> Response:
    answer: Options = {
        "presets": list(pk.PRESETS),
        "preset_options": {name: _options_of(rules) for name, rules in pk.PRESETS.items()},
        "bots": list(request.app.state.bots),
        "options": {name: _values(kind) for name, kind in _OPTIONS.items()},
        "house_rules": {rule.name: rule.text for rule in request.app.state.house_rules},
    }
    return JSONResponse(answer)


async def rule_book(request: Request) -> Response:
    rules = to_rules(request.query_params.get("rules", "standard"), request.app.state.house_rules)
    answer: RuleBook = {
        "rules": pk.format_rules(rules),
        "options": _options_of(rules),
        "house_rules": [rule.name for rule in rules.house_rules],
        "sentences": dict(referee.rule_book(rules, language=language_of(request))),
    }
    return JSONResponse(answer)


async def ruling(request: Request) -> Response:
    game, action = table_of(request).game, pk.parse_action(request.query_params.get("action", ""))
    said = referee.explain(game.state, action, language=language_of(request), names=game.names)
    answer: Ruling = {
        "legal": said.legal,
        "verdict": said.verdict,
        "rules": list(said.rules),
        "text": said.text,
    }
    return JSONResponse(answer)


def _options_of(rules: pk.Rules) -> dict[str, str]:
    return {name: _as_text(getattr(rules, name)) for name in _OPTIONS}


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

"""The routes that tell of rules and bots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, get_args, get_origin

import attrs
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

import pickomino as pk
from pickomino import bots, referee

from ._guards import to_rules
from ._refusals import language_of
from ._shapes import Options, RuleBook

# A house rule is code, which no page can send.
_OPTIONS = {each.name: each.type for each in attrs.fields(pk.Rules) if each.name != "house_rules"}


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


def _values(kind: object) -> list[str]:
    """None where there are too many to list."""
    if kind is bool:
        return ["false", "true"]
    return list(get_args(kind)) if get_origin(kind) is Literal else []


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return " ".join(f"{tile}:{worms}" for tile, worms in value.items())
    return str(value).lower()


ROUTES: list[BaseRoute] = [Route("/api/options", options), Route("/api/rule-book", rule_book)]

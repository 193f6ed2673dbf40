"""The routes that describe the rules and bots on offer, and that rule on an action."""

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
from ._live_table import run_rules_of
from ._open_tables import requested_table
from ._refusals import language_of
from ._settings import settings_of
from ._verdicts import VerdictPart, verdict_parts

_OPTION_TYPES = {
    each.name: each.type for each in attrs.fields(pk.Rules) if each.name != "house_rules"
}


class Options(TypedDict):
    """What a host may choose. An option has a list of its values, or none if they are typed."""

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
    """Whether an action is legal. `text` is the `verdict`, and then each rule's sentence."""

    legal: bool
    verdict: str
    verdict_parts: list[VerdictPart]
    rules: list[str]
    text: str


async def get_options(request: Request) -> Response:
    """Respond in JSON with the presets, options, bots and house rules that a host may choose."""
    answer: Options = {
        "presets": list(pk.PRESETS),
        "preset_options": {name: _options_as_text(rules) for name, rules in pk.PRESETS.items()},
        "bots": list(settings_of(request).bots),
        "options": {name: _possible_values(kind) for name, kind in _OPTION_TYPES.items()},
        "house_rules": {rule.name: rule.text for rule in settings_of(request).house_rules},
    }
    return JSONResponse(answer)


async def get_rule_book(request: Request) -> Response:
    """Respond with the options of the rules in `?rules=`, and a sentence for each rule, as JSON."""
    rules = to_rules(
        request.query_params.get("rules", "standard"), settings_of(request).house_rules
    )
    answer: RuleBook = {
        "rules": pk.format_rules(rules),
        "options": _options_as_text(rules),
        "house_rules": [rule.name for rule in rules.house_rules],
        "sentences": dict(referee.rule_book(rules, language=language_of(request))),
    }
    return JSONResponse(answer)


async def get_ruling(request: Request) -> Response:
    """Respond with JSON that says whether `?action=` is legal in the table's game, and why."""
    table, language = (await requested_table(request)).table, language_of(request)
    game, action = table.game, pk.parse_action(request.query_params.get("action", ""))
    ruling = await run_rules_of(
        table, lambda: referee.explain(game.state, action, language=language, names=game.names)
    )
    answer: Ruling = {
        "legal": ruling.legal,
        "verdict": ruling.verdict,
        "verdict_parts": verdict_parts(ruling, game, language),
        "rules": list(ruling.rules),
        "text": ruling.text,
    }
    return JSONResponse(answer)


def _options_as_text(rules: pk.Rules) -> dict[str, str]:
    """Return the value of each option of the rules as text, by its name, without house rules."""
    return {name: _value_as_text(getattr(rules, name)) for name in _OPTION_TYPES}


def _possible_values(kind: object) -> list[str]:
    """Return as text each value of the type `kind` if it is `bool` or a `Literal`, or else `[]`."""
    if kind is bool:
        return ["false", "true"]
    return list(get_args(kind)) if get_origin(kind) is Literal else []


def _value_as_text(value: object) -> str:
    """Return an option's value as `parse_rules` reads it."""
    if isinstance(value, Mapping):
        return " ".join(f"{tile}:{worms}" for tile, worms in value.items())
    return str(value).lower()


ROUTES: list[BaseRoute] = [
    Route("/api/options", get_options),
    Route("/api/rule-book", get_rule_book),
    Route("/api/rooms/{key}/ruling", get_ruling),
]

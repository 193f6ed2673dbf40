"""A rule set as text, such as `quick, steal=forced`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import attrs

from ..support.arguments import instance, shown
from ..values.errors import InvalidRulesError, ParseError
from ..values.house_rule import HouseRule, find_house_rule, house_rules_by_name
from ..values.rules import CHOICES, Rules, changed_options, preset_name, to_rules
from .language import Phrase
from .settings import (
    error_at,
    read_boolean,
    read_settings,
    split_at_commas,
    whole_number,
    write_settings,
)


def parse_rules(text: str, *, house_rules: Iterable[HouseRule] = ()) -> Rules:
    """Read a preset's name, options that change it, or both, as a text record gives them.

    >>> parse_rules("quick, steal=forced")
    Rules(steal='forced', flip_returned=True)

    :param house_rules: the house rules that the text may name, as in ``house_rules=first second``.
    :raises ParseError: with the ``column`` of the fault.
    """
    known = house_rules_by_name(house_rules)
    readers = _READERS | {
        "house_rules": lambda names: [
            find_house_rule(name, known) for name in names.lower().split()
        ]
    }
    given = list(split_at_commas(instance(text, str, "the rules' text")))
    preset, index = "standard", 0
    if given and "=" not in given[0][0]:
        preset, index = given.pop(0)
    try:
        if not given:
            return to_rules(preset.lower())
        options = attrs.asdict(to_rules(preset.lower()), recurse=False)
        return Rules(**options | read_settings(given, readers))
    except InvalidRulesError as error:
        raise error_at(index, error) from None


def format_rules(rules: Rules | str) -> str:
    """Return the rules as the text that :func:`parse_rules` reads.

    >>> format_rules(Rules(flip_returned=True)), format_rules(Rules(steal="never"))
    ('quick', 'standard, steal=never')
    """
    rules = to_rules(rules)
    settings = changed_options(rules)
    if rules.house_rules:
        settings["house_rules"] = [rule.name for rule in rules.house_rules]
    return preset_name(rules) or f"standard, {write_settings(settings)}"


def _read_tiles(text: str) -> dict[int, int]:
    """Read pairs such as `8:1 11:2` as a dict from each tile to its worms."""
    tiles: dict[int, int] = {}
    for pair in " ".join(text.split()).replace(" :", ":").replace(": ", ":").split():
        number, _, worms = pair.partition(":")
        tile = whole_number(number, Phrase("a tile's number"))
        if tile in tiles:
            raise ParseError(Phrase("tile {tile} is given twice", tile=shown(tile)))
        tiles[tile] = whole_number(worms, Phrase("a tile's worms, after its number and a colon,"))
    return tiles


_READERS: dict[str, Callable[[str], object]] = {
    "dice": whole_number,
    "tiles": _read_tiles,
    **{
        option: read_boolean if isinstance(values[0], bool) else str.lower
        for option, values in CHOICES.items()
    },
}

"""A rule set as text, such as `quick, steal=forced`."""

from __future__ import annotations

import attrs

from ..support.arguments import instance, shown
from ..values.errors import InvalidRulesError, ParseError
from ..values.rules import CHOICES, Rules, changed_options, preset_name, to_rules
from .settings import fault, parts, read_settings, truth, whole_number, write_settings


def parse_rules(text: str) -> Rules:
    """Read a preset's name, options that change it, or both, as a text record gives them.

    >>> parse_rules("quick, steal=forced")
    Rules(steal='forced', flip_returned=True)

    :raises ParseError: with the ``column`` of the fault.
    """
    given = list(parts(instance(text, str, "the rules' text")))
    preset, index = "standard", 0
    if given and "=" not in given[0][0]:
        preset, index = given.pop(0)
    try:
        options = attrs.asdict(to_rules(preset.lower()), recurse=False)
        return Rules(**options | read_settings(given, _READERS))
    except InvalidRulesError as error:
        raise fault(index, error) from None


def format_rules(rules: Rules | str) -> str:
    """The text that :func:`parse_rules` reads.

    >>> format_rules(Rules(flip_returned=True)), format_rules(Rules(steal="never"))
    ('quick', 'standard, steal=never')
    """
    rules = to_rules(rules)
    return preset_name(rules) or f"standard, {write_settings(changed_options(rules))}"


def _tiles(text: str) -> dict[int, int]:
    tiles: dict[int, int] = {}
    for pair in " ".join(text.split()).replace(" :", ":").replace(": ", ":").split():
        number, _, worms = pair.partition(":")
        tile = whole_number(number, "a tile's number")
        if tile in tiles:
            raise ParseError(f"tile {shown(tile)} is given twice")
        tiles[tile] = whole_number(worms, "a tile's worms, after its number and a colon,")
    return tiles


_READERS = {
    "dice": whole_number,
    "tiles": _tiles,
    **{
        option: truth if values == (False, True) else str.lower
        for option, values in CHOICES.items()
    },
}

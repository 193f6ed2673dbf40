"""The commands' own words in each language. They share the package's catalogues."""

from __future__ import annotations

import argparse
import gettext
import re
from pathlib import Path

import pickomino as pk

_CATALOGUES = Path(__file__).parents[1] / "locale"


def add_language(parser: argparse.ArgumentParser, what: str = "of the output") -> None:
    parser.add_argument(
        "--language",
        type=_without_region,
        choices=pk.LANGUAGES,
        default="en",
        metavar="CODE",
        help=f"the language {what}: one of %(choices)s; default en",
    )


def translated(english: str, language: str, /, **values: object) -> str:
    """The words with their gaps filled. The catalogues are made from the calls: pass a literal."""
    catalogue = gettext.translation("pickomino", _CATALOGUES, [language], fallback=True)
    return catalogue.gettext(english).format_map(values)


def _without_region(tag: str) -> str:
    return re.split("[-_.]", tag.lower())[0]

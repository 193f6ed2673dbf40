"""SVG elements and text. Users' words get in only through `escaped`."""

from __future__ import annotations

import html
import unicodedata
from collections.abc import Iterator

_NOT_IN_XML = dict.fromkeys([0xFFFE, 0xFFFF], "\ufffd")


def element(tag: str, content: str = "", **attributes: object) -> str:
    written = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def at(x: float, y: float, *parts: str) -> str:
    return element("g", "".join(parts), transform=f"translate({x:g} {y:g})")


def escaped(words: object) -> str:
    return html.escape(str(words).translate(_NOT_IN_XML))


def text(words: object, x: float, y: float, size: int, fill: str, **style: object) -> str:
    return element("text", escaped(words), x=x, y=y, font_size=size, fill=fill, **style)


def wrapped(words: str, ems: float) -> Iterator[str]:
    """Lines of at most that width, broken at a space where there is one."""
    line = ""
    for character in " ".join(words.split()):
        line += character
        if sum(map(_width, line)) > ems:
            head, _, tail = line.rpartition(" ")
            yield head or line[:-1]
            line = tail if head else character
    yield line


def _width(character: str) -> float:
    """In ems. SVG cannot wrap and the font is the viewer's, so these guesses are generous."""
    if unicodedata.combining(character):
        return 0
    if character in "MWmw@%&#" or unicodedata.east_asian_width(character) in "WF":
        return 1.25
    if character in " fijlrtI.,:;!'":
        return 0.5
    if not character.isascii():
        return 1.1
    return 0.85 if character.isupper() else 0.72

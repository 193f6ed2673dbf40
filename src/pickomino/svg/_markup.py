"""SVG elements. ElementTree writes them, so users' words are always escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, tostring

# XML has no escape for these, and ElementTree would write them as they are.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, children: Iterable[Element] = (), /, **attributes: object) -> Element:
    """Return an SVG element. An underscore in an attribute's name stands for a hyphen."""
    made = Element(tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def at(x: float, y: float, *children: Element) -> Element:
    """Return a group of the children, moved so that its origin is at that point."""
    return element("g", children, transform=f"translate({x:g} {y:g})")


def text(words: object, x: float, y: float, size: int, fill: str, **style: object) -> Element:
    """Return a `<text>` element with the words at that point, in that size and colour."""
    return _element_with_text("text", words, x=x, y=y, font_size=size, fill=fill, **style)


def document(
    content: Iterable[Element], width: int, height: int, title: str, description: str = ""
) -> str:
    """Return a whole SVG document as text, with a title and a description for screen readers.

    It has no ids and no style sheet, so many can share a page.
    """
    alternative = [_element_with_text("title", title)]
    if description:
        alternative.append(_element_with_text("desc", description))
    root = element(
        "svg",
        [*alternative, *content],
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="sans-serif",
        style="max-width:100%;height:auto",
    )
    return tostring(root, encoding="unicode")


def _element_with_text(tag: str, words: object, **attributes: object) -> Element:
    """Return an element that holds the words. Characters that XML cannot hold are replaced."""
    made = element(tag, **attributes)
    made.text = _NOT_IN_XML.sub("\ufffd", str(words))
    return made

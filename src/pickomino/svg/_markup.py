"""SVG elements and text. Users' words get in only through `escaped`."""

from __future__ import annotations

import html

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


def document(content: str, width: int, height: int, title: str, description: str = "") -> str:
    """With no ids or style sheet, many can share a page."""
    alternative = element("title", escaped(title))
    if description:
        alternative += element("desc", escaped(description))
    return element(
        "svg",
        alternative + content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        font_family="sans-serif",
        style="max-width:100%;height:auto",
    )

"""A review as HTML. Users' words get in only through `_words`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape

from .. import svg
from ..records import Record
from ._figures import Decision, Performance

_STYLE = """
body { max-width: 52rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif;
       overflow-wrap: anywhere; }
table { border-collapse: collapse; display: block; overflow-x: auto; overflow-wrap: normal; }
th, td { padding: 0.2rem 0.6rem; border-bottom: 1px solid #8886; text-align: right; }
th:first-child { text-align: left; }
blockquote { margin: 0.5rem 0; padding-left: 1rem; border-left: 3px solid #8886;
             white-space: pre-wrap; }
"""
_MEANINGS = """<ul>
<li>The <b>error rate</b> is the chance of winning that a player gave up in their average decision.
A dash means that they had none.</li>
<li><b>Own luck</b> is what their own throws did to their chance.</li>
<li><b>Net luck</b> is what everyone's throws did to it. Over the table, it adds up to zero.</li>
</ul>"""


def page(record: Record, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="generator" content="pickomino">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        f"<title>{escape(_title(record))}</title><style>{_STYLE}</style></head>\n"
        f"<body>{body}</body></html>\n"
    )


def overview(
    record: Record, outcome: Sequence[str], chart: str, players: Sequence[Performance]
) -> Iterator[str]:
    yield f"<h1>{_words(_title(record))}</h1>"
    for key, value in record.tags.items():
        if key != "title":
            yield f"<div>{_words(key)}: {_words(value)}</div>"
    yield _comment(record, 0)
    yield f"<p>{' '.join(map(_words, outcome))}</p>"
    yield f"<h2>The chance of winning after each turn</h2>{chart}"
    yield f"<h2>Skill and luck</h2><table>{''.join(_rows(record, players))}</table>"
    yield _MEANINGS


def moves(record: Record, costliest: Sequence[Decision], player: int | None) -> Iterator[str]:
    whose = "" if player is None else f" of {_words(record.game.names[player])}"
    yield f"<h2>The costliest moves{whose}</h2>"
    if not costliest:
        yield "<p>None.</p>"
    for decision in costliest:
        yield _move(record, decision)


def _rows(record: Record, players: Sequence[Performance]) -> Iterator[str]:
    headings = ["player", "worms", "error rate", "own luck", "net luck", *players[0].grades]
    yield f"<tr>{''.join(f'<th>{heading}</th>' for heading in headings)}</tr>"
    scores = record.noted_scores or record.game.scores()
    for name, score, performance in zip(record.game.names, scores, players, strict=True):
        cells = "".join(f"<td>{cell}</td>" for cell in (score, *_figures(performance)))
        yield f"<tr><th>{_words(name)}</th>{cells}</tr>"


def _figures(player: Performance) -> list[object]:
    error_rate = f"{player.error_rate:.2%}" if player.decisions else "&ndash;"
    return [error_rate, f"{player.luck:+z.0%}", f"{player.net_luck:+z.0%}", *player.grades.values()]


def _move(record: Record, decision: Decision) -> str:
    names, (played, best) = record.game.names, decision.reasons()
    return (
        f"<h3>Turn {decision.turn}: {_words(names[decision.player])} gave up"
        f" {decision.loss:.1%} ({decision.grade})</h3>"
        f"<ul><li>Played {played}</li><li>Best was {best}</li></ul>"
        f"{_comment(record, decision.turn)}{svg.render(decision.state, names=names)}"
    )


def _title(record: Record) -> str:
    return record.tags.get("title") or f"Review: {', '.join(record.game.names)}"


def _comment(record: Record, turn: int) -> str:
    comment = record.comments.get(turn)
    return f"<blockquote>{_words(comment)}</blockquote>" if comment else ""


def _words(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"

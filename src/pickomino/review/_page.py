"""Reviews as HTML. Every text that comes from a user is escaped, by `_escaped` or `escape`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from .. import svg
from ..records import Record
from ._figures import GRADES, OBJECTIVES, CostlyMove, Decision, Performance, ReviewObjective, Total

if TYPE_CHECKING:
    from ._report import Report

_STYLE = """
body { max-width: 52rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif;
       overflow-wrap: anywhere; }
table { border-collapse: collapse; display: block; overflow-x: auto; overflow-wrap: normal; }
th, td { padding: 0.2rem 0.6rem; border-bottom: 1px solid #8886; text-align: right; }
th:first-child { text-align: left; }
blockquote { margin: 0.5rem 0; padding-left: 1rem; border-left: 3px solid #8886;
             white-space: pre-wrap; }
code { user-select: all; }
"""
_MEANINGS = {
    "win": """<ul>
<li>The <b>error rate</b> is the chance of winning that a player gave up in their average decision.
A dash means that they had none.</li>
<li><b>Own luck</b> is what their own throws did to their chance.</li>
<li><b>Net luck</b> is what everyone's throws did to it. Over all players, it adds up to zero.</li>
</ul>""",
    "standing": """<p>Under house rules there are no chances of winning, so these figures are in
worms of lead.</p><ul>
<li>The <b>error rate</b> is the lead that a player gave up in their average decision. Winning or
losing the game counts as at least 10 worms. A dash means that they had no decision.</li>
<li><b>Own luck</b> is what their own throws did to their lead.</li>
<li><b>Net luck</b> is what everyone's throws did to it. Over all players, it adds up to zero.</li>
</ul>""",
}
_CHART_HEADINGS = {
    "win": "The chance of winning after each turn",
    "standing": "The lead in worms after each turn",
}
_UNITS = {"win": "", "standing": ", in worms of lead"}


def whole_page(title: str, body: str) -> str:
    """Return an HTML document with this title, given as plain text, and this body of HTML."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="generator" content="pickomino">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body>{body}</body></html>\n"
    )


def title_of(record: Record) -> str:
    """Return the record's title as plain text, or else one made of its players' names."""
    return record.tags.get("title") or f"Review: {', '.join(record.game.names)}"


def body_for_game(report: Report, seat: int | None) -> str:
    """Return the HTML of one game's review. With a seat, only that seat's moves are listed."""
    record, objective = report.record, report.objective
    names, scores = record.game.names, record.noted_scores or record.game.scores()
    costliest = report.costliest(player=seat)
    moves = [_describe_move(record, move, f"Turn {move.turn}") for move in costliest]
    tags = [(key, value) for key, value in record.tags.items() if key != "title"]
    parts = [
        f"<h1>{_escaped(title_of(record))}</h1>",
        *(f"<div>{_escaped(key)}: {_escaped(value)}</div>" for key, value in tags),
        _comment_on(record, turn=0),
        f"<p>{' '.join(map(_escaped, report.outcome()))}</p>",
        f"<h2>{_CHART_HEADINGS[objective]}</h2>{report.chart()}",
        _skill_and_luck("worms", zip(names, scores, report.players, strict=True), objective),
        _heading_for_moves(None if seat is None else names[seat], objective),
        *(moves or ["<p>None.</p>"]),
    ]
    return "\n".join(parts)


def body_for_many_games(
    totals: Sequence[Total], moves: Sequence[CostlyMove], player: str | None, numbers: Sequence[int]
) -> str:
    """Return the HTML of the totals and costliest moves of many games, one objective at a time.

    :param player: whose moves they are, or None if they are everyone's.
    :param numbers: for each report that was given, the number by which to call its game.
    """
    parts = ["<h1>Review</h1>"]
    for objective in OBJECTIVES:
        rows = [(each.name, each.games, each) for each in totals if each.objective == objective]
        if not rows:
            continue
        described = []
        for move in moves:
            if move.decision.objective == objective:
                when = f"Game {numbers[move.game - 1]}, turn {move.decision.turn}"
                described.append(_describe_move(move.record, move.decision, when))
        parts += [_skill_and_luck("games", rows, objective), _heading_for_moves(player, objective)]
        parts += described or ["<p>None.</p>"]
    return "\n".join(parts)


def _skill_and_luck(
    count_heading: str,
    rows: Iterable[tuple[str, int, Performance | Total]],
    objective: ReviewObjective,
) -> str:
    """Return HTML with a table of each player's error rate, luck and grades, and a legend.

    Each row is a name, a count to show under `count_heading`, and that player's figures. They are
    shown as percentages for the objective "win", and otherwise as worms of lead.
    """
    headings = ["player", count_heading, "error rate", "own luck", "net luck", *GRADES]
    lines = ["".join(f"<th>{heading}</th>" for heading in headings)]
    rate_format, luck_format = (".2%", "+z.0%") if objective == "win" else (".3f", "+z.1f")
    for name, count, player in rows:
        error_rate = format(player.error_rate, rate_format) if player.decisions else "&ndash;"
        luck = [format(each, luck_format) for each in (player.luck, player.net_luck)]
        cells = [count, error_rate, *luck, *player.grades.values()]
        lines.append(f"<th>{_escaped(name)}</th>" + "".join(f"<td>{cell}</td>" for cell in cells))
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    heading = f"<h2>Skill and luck{_UNITS[objective]}</h2>"
    return f"{heading}<table>{table}</table>\n{_MEANINGS[objective]}"


def _heading_for_moves(player: str | None, objective: ReviewObjective) -> str:
    """Return the HTML heading "The costliest moves", with the player's name if one is given.

    For the objective "standing", it adds that they are measured in worms of lead.
    """
    whose = "" if player is None else f" of {_escaped(player)}"
    return f"<h2>The costliest moves{whose}{_UNITS[objective]}</h2>"


def _describe_move(record: Record, decision: Decision, when: str) -> str:
    """Return the HTML of a costly move: its loss, the best move, and its position.

    :param when: the start of its heading, such as "Turn 3".
    """
    names, (played, best) = record.game.names, decision.reasons()
    items = [f"Played {played}", f"Best was {best}"]
    items += [f"{_escaped(names[seat])} could no longer win" for seat in decision.forfeited]
    items.append(f"Position: <code>{escape(decision.position)}</code>")
    return (
        f"<h3>{when}: {_escaped(names[decision.player])} {decision.describe_loss()}"
        f" ({decision.grade})</h3><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"
        f"{_comment_on(record, decision.turn)}{svg.render(decision.state, names=names)}"
    )


def _comment_on(record: Record, turn: int) -> str:
    """Return the record's comment on a turn as an HTML quotation, or "" if there is none."""
    comment = record.comments.get(turn)
    return f"<blockquote>{_escaped(comment)}</blockquote>" if comment else ""


def _escaped(text: str) -> str:
    """Return a user's text as HTML that cannot change the markup or direction of what is around."""
    return f"<bdi>{escape(text)}</bdi>"

"""A referee's verdict in parts, so that the page can draw the dice that it names and no more."""

from __future__ import annotations

import re
from typing import TypeAlias, TypedDict

import pickomino as pk
from pickomino import events, referee

_Span: TypeAlias = tuple[int, int]
_REASONS_THAT_NAME_THE_THROW = ("face_not_thrown", "dead_throw", "must_keep")


class VerdictPart(TypedDict):
    """A piece of a verdict. If it `is_dice`, its `text` is their faces, such as "14WW"."""

    text: str
    is_dice: bool


def verdict_parts(ruling: referee.Ruling, game: pk.Game, language: str) -> list[VerdictPart]:
    """Split the verdict of a ruling on the game's position into its words and its dice.

    The ruling's action, reason and events say which dice it names. So a tile, a player or a word
    that only looks like dice stays text.
    """
    if ruling.legal:
        spans = _dice_in_events(ruling, game.names, language)
    else:
        spans = _dice_in_refusal(ruling, game.state)
    cuts = [0, *(cut for span in sorted(set(spans)) for cut in span), len(ruling.verdict)]
    return [
        {"text": ruling.verdict[cuts[index] : cuts[index + 1]], "is_dice": index % 2 == 1}
        for index in range(len(cuts) - 1)
    ]


def _dice_in_refusal(ruling: referee.Ruling, state: pk.State) -> list[_Span]:
    """Return where the verdict on an illegal action names a throw or the face with the worm."""
    action, spans = ruling.action, []
    # A refusal names the action first and its cause after it, and a throw of 25 reads like a tile.
    if isinstance(action, pk.Throw):
        spans += _find_word(str(action.dice), ruling.verdict)[:1]
    if ruling.reason in _REASONS_THAT_NAME_THE_THROW:
        spans += _find_word(str(state.thrown), ruling.verdict)[-1:]
    # The refusal of a keep has no name in it, unless it is that of a house rule.
    if action == pk.Keep(pk.Face.WORM) and ruling.reason != "house_rule":
        spans += _find_word(str(pk.Face.WORM), ruling.verdict)
    return spans


def _dice_in_events(ruling: referee.Ruling, names: tuple[str, ...], language: str) -> list[_Span]:
    """Return where the verdict on a legal action names the dice that are thrown or kept."""
    blanked_names, spans = ["_" * len(name) for name in names], []
    for event in ruling.events:
        if isinstance(event, events.Kept):
            dice = str(event.face) * event.count
        elif isinstance(event, events.Rolled | events.Rethrew):
            dice = str(event.dice)
        else:
            continue
        offset = ruling.verdict.index(event.describe(names, language))
        for start, end in _find_word(dice, event.describe(blanked_names, language))[:1]:
            spans.append((offset + start, offset + end))
    return spans


def _find_word(word: str, text: str) -> list[_Span]:
    """Return the start and the end of each place at which the text has this as a whole word."""
    return [found.span() for found in re.finditer(rf"\b{re.escape(word)}\b", text)]

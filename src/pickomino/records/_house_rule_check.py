"""Checking that a game under house rules still reaches what it did when it was saved.

A rule may change and keep its name, so such a record holds its final position, scores and places.
"""

from __future__ import annotations

from collections.abc import Mapping

from .._core.values.errors import ParseError
from .._core.values.game import Game
from .._core.values.notes import NO_NOTES
from .._core.words.language import Counted, Phrase
from ._errors import add_hint
from ._json.plain_data import POSITION_KEYS, to_plain_data

_LEFT_OUT = {"kept": "", "thrown": "", "notes": NO_NOTES, "rethrown": 0}


def check_reached(game: Game, stated: Mapping[str, object]) -> None:
    """Raise `ParseError` unless a replayed game ends as its saved record says that it did.

    `stated` has the saved last position's fields, `scores` and `places`. A difference suggests that
    a house rule has changed since.
    """
    # `stated` is not made into a state, which a changed rule might refuse for another cause.
    state, stated = game.state, {**_LEFT_OUT, **stated}
    for key in (*POSITION_KEYS, "scores", "places"):
        if key not in stated:
            raise ParseError(f"the setting {key!r} is missing")
    if (then := stated["scores"]) != (now := list(state.scores())):
        raise ParseError(Phrase("the scores were {then}, but are now {now}", then=then, now=now))
    if (then := stated["places"]) != (now := list(state.places())):
        raise ParseError(Phrase("the places were {then}, but are now {now}", then=then, now=now))
    if any(
        to_plain_data(stated[key]) != to_plain_data(getattr(state, key))
        for key in {*POSITION_KEYS, *_LEFT_OUT}
    ):
        raise ParseError(Phrase("the turns now reach another position"))


def blame_house_rules(error: ParseError, game: Game) -> None:
    """Append to an error that one of the game's house rules may have changed since it was saved."""
    if names := [repr(rule.name) for rule in game.start.rules.house_rules]:
        hint = Counted(
            "the record or the house rule {names} has changed since it was saved",
            "the record or one of the house rules {names} has changed since it was saved",
            count=len(names),
            names=names,
        )
        add_hint(error, hint)

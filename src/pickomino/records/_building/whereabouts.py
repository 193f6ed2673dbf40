"""Where a missing tile went. A slip in a tile's number often shows only many turns later."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..._core.support.internal import turns_without_statuses
from ..._core.values import events
from ..._core.values.actions import Steal, Take
from ..._core.values.errors import IllegalActionError, PickominoError, reworded, sentence_of
from ..._core.values.game import Game
from ..._core.words.language import Phrase

_OUT_OF_PLACE = ("not_on_grill", "tile_not_held", "own_tile", "tile_covered")


def with_whereabouts(error: PickominoError, game: Game, lines: Mapping[int, int]) -> PickominoError:
    """`lines` has the line of each turn, where it is known."""
    if not (isinstance(error, IllegalActionError) and error.reason in _OUT_OF_PLACE):
        return error
    assert isinstance(error.action, Take | Steal)
    sentence, last_moves = sentence_of(error), dict(_moves(game, lines))
    for tile in _suspects(error.action, game):
        if tile in last_moves:
            sentence = Phrase("{cause}; {more}", cause=sentence, more=last_moves[tile])
    return reworded(error, str(sentence), sentence)


def _suspects(ending: Take | Steal, game: Game) -> list[int]:
    """The tile, and for a steal those that could have been written for it or over it."""
    tile, stacks = ending.tile, game.state.stacks
    if isinstance(ending, Take):
        return [tile]
    for stack in stacks:
        if tile in stack:
            return list(stack[stack.index(tile) :][:2])
    return [tile, *(near for stack in stacks for near in stack if abs(near - tile) == 1)]


def _moves(game: Game, lines: Mapping[int, int]) -> Iterator[tuple[int, Phrase]]:
    for turn in turns_without_statuses(game):
        name, when = game.names[turn.player], Phrase("turn {turn}", turn=turn.number)
        if turn.number in lines:
            when = Phrase("turn {turn} (line {line})", turn=turn.number, line=lines[turn.number])
        for event in turn.events:
            if isinstance(event, events.Took | events.Stole | events.Returned | events.Flipped):
                yield event.tile, _told(event, name=name, when=when, tile=event.tile)
            for move in event.moves if isinstance(event, events.Ruled) else ():
                sentence = Phrase(
                    "{tile} was moved by a house rule in {when}", tile=move.tile, when=when
                )
                yield move.tile, sentence


def _told(event: events.Event, **gaps: object) -> Phrase:
    if isinstance(event, events.Took):
        return Phrase("{tile} was taken by {name} in {when}", **gaps)
    if isinstance(event, events.Stole):
        return Phrase("{tile} was stolen by {name} in {when}", **gaps)
    if isinstance(event, events.Returned):
        return Phrase("{tile} was put back by {name}'s bust in {when}", **gaps)
    return Phrase("{tile} was turned face down by {name}'s bust in {when}", **gaps)

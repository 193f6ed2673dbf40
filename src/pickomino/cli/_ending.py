"""How a game ended. Winners come from the record's result, which knows more than the table."""

from __future__ import annotations

from collections.abc import Sequence

from pickomino import events, records

from ._language import translated
from ._terminal import Screen


def show_ending(screen: Screen, record: records.Record) -> None:
    names, result, language = record.game.names, record.result, screen.language
    if record.noted_scores is None:
        screen.table(record.game)
    for sentence in resignations(record, language):
        screen.say(sentence)
    if result is None:
        screen.say(translated("The game is not over.", language))
        return
    if result.how != "played":
        scores = by_name(names, result.scores)
        screen.say(translated("Final score: {scores}", language, scores=scores))
    if len(names) > 2:
        screen.say(translated("Places: {places}", language, places=by_place(names, result.places)))
    screen.say(won_by(names, result, language), "bold")


def true_events(
    happened: Sequence[events.Event], record: records.Record
) -> tuple[events.Event, ...]:
    """After a forfeit, the winner at the table need not be the winner of the game."""
    is_void = bool(record.forfeited)
    return tuple(each for each in happened if not (is_void and isinstance(each, events.GameOver)))


def resignations(record: records.Record, language: str) -> list[str]:
    seats = [seat for seat in (*record.forfeited, record.resigned) if seat is not None]
    return [translated("{name} resigns", language, name=record.game.names[seat]) for seat in seats]


def won_by(names: Sequence[str], result: records.Result, language: str) -> str:
    winners = ", ".join(names[seat] for seat in result.winners())
    return translated("Won by: {names}", language, names=winners)


def by_name(names: Sequence[str], scores: Sequence[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def by_place(names: Sequence[str], places: Sequence[int]) -> str:
    seats = sorted(range(len(names)), key=places.__getitem__)
    return ", ".join(f"{places[seat]}. {names[seat]}" for seat in seats)

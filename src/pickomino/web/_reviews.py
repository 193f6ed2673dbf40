"""A game's review, in the form in which the page gets it."""

from __future__ import annotations

import functools
import itertools
from typing import Literal, TypedDict

import pickomino as pk
from pickomino import records, review, wire

_COSTLY_MOVES_LISTED = 3


class Mistake(TypedDict):
    """A move that was not the best. `position`, `thrown` and `labels` are from just before it."""

    turn: int
    ply: int
    player: int
    loss: float
    grade: review.Grade
    throws_away_game: bool
    played: str
    best: str
    position: str
    forfeited: list[int]
    thrown: str
    labels: dict[str, str]


class CostlyMove(Mistake):
    """One of the costliest moves, with the game before it for a picture."""

    game: wire.View


class Forfeit(TypedDict):
    """A seat that forfeited, and the first turn in which it was gone."""

    player: int
    turn: int


class Performance(TypedDict):
    """A player's skill and luck, and their own costliest moves."""

    error_rate: float
    decisions: int
    luck: float
    net_luck: float
    moves: list[CostlyMove]


class Review(TypedDict):
    """A review. Losses and luck are chances under "win", and worms of lead under "standing"."""

    names: list[str]
    objective: Literal["win", "standing"]
    chances: list[list[float]]
    leads: list[list[float]]
    plies: list[int]
    stand_in_turns: list[int]
    forfeits: list[Forfeit]
    players: list[Performance]
    moves: list[CostlyMove]
    mistakes: list[Mistake]


@functools.lru_cache(maxsize=32)  # When a game ends, every page at its table asks for the review.
def review_of(record: records.Record, language: str) -> Review:
    """Analyse a game, and return its chances, mistakes and each player's luck as a JSON dict.

    The moves' labels are in `language`.
    """
    game, report = record.game, review.analyse(record)

    def costliest(player: int | None) -> list[CostlyMove]:
        """Return the few worst moves of that seat, or of all seats for `None`, as JSON dicts."""
        decisions = report.costliest(_COSTLY_MOVES_LISTED, player=player)
        return [_costly_move(game, decision, language) for decision in decisions]

    return {
        "names": list(game.names),
        "objective": report.objective,
        "chances": [list(by_seat) for by_seat in report.chances],
        "leads": [list(by_seat) for by_seat in report.leads],
        "plies": [0, *itertools.accumulate(len(turn.actions) for turn in game.turns())],
        "stand_in_turns": list(record.stand_in_turns),
        "forfeits": _forfeits_in(record),
        "players": [
            {
                "error_rate": performance.error_rate,
                "decisions": performance.decisions,
                "luck": performance.luck,
                "net_luck": performance.net_luck,
                "moves": costliest(seat),
            }
            for seat, performance in enumerate(report.players)
        ],
        "moves": costliest(None),
        "mistakes": [_mistake(each, language) for each in report.decisions if each.grade != "good"],
    }


def _forfeits_in(record: records.Record) -> list[Forfeit]:
    """Return when each seat forfeited. A resignation that ended the game counts as one too."""
    by_turn = record.forfeited_by_turn
    forfeits: list[Forfeit] = [
        {"player": seat, "turn": [seat in gone for gone in by_turn].index(True)}
        for seat in record.forfeited
    ]
    if record.resigned is not None:
        forfeits.append({"player": record.resigned, "turn": len(by_turn) - 1})
    return forfeits


def _mistake(decision: review.Decision, language: str) -> Mistake:
    """Return a JSON dict with a decision's position, its played and best moves, and its loss."""
    state, actions = decision.state, (decision.played, decision.best)
    return {
        "turn": decision.turn,
        "ply": decision.ply,
        "player": decision.player,
        "loss": decision.loss,
        "grade": decision.grade,
        "throws_away_game": decision.throws_away_game,
        "played": str(decision.played),
        "best": str(decision.best),
        "position": decision.position,
        "forfeited": list(decision.forfeited),
        "thrown": str(state.thrown),
        "labels": {str(action): state.label(action, language) for action in actions},
    }


def _costly_move(game: pk.Game, decision: review.Decision, language: str) -> CostlyMove:
    """Return a JSON dict that describes a mistake, with a view of the game just before it."""
    before = wire.view(game.at(decision.ply), since=decision.ply, language=language)
    return {**_mistake(decision, language), "game": before}

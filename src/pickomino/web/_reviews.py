"""A game's review, as the page gets it."""

from __future__ import annotations

import functools
from typing import TypedDict

import pickomino as pk
from pickomino import review, wire

_COSTLIEST = 3


class CostlyMove(TypedDict):
    """A move that gave up some chance of winning, and the game before it, which has its label."""

    turn: int
    player: int
    loss: float
    played: str
    best: str
    game: wire.View


class Performance(TypedDict):
    """A player's skill and luck, and their own costliest moves."""

    error_rate: float
    decisions: int
    luck: float
    net_luck: float
    moves: list[CostlyMove]


class Review(TypedDict):
    """A game's review. `chances` has every seat's, at the start and after each turn."""

    names: list[str]
    chances: list[list[float]]
    players: list[Performance]
    moves: list[CostlyMove]


@functools.lru_cache(maxsize=32)
def review_of(game: pk.Game, language: str) -> Review:
    report, names = review.analyse(game), game.names
    players: list[Performance] = [
        {
            "error_rate": each.error_rate,
            "decisions": each.decisions,
            "luck": each.luck,
            "net_luck": each.net_luck,
            "moves": [_move(game, d, language) for d in report.costliest(_COSTLIEST, player=seat)],
        }
        for seat, each in enumerate(report.players)
    ]
    return {
        "names": list(names),
        "chances": [list(each) for each in report.chances],
        "players": players,
        "moves": [_move(game, each, language) for each in report.costliest(_COSTLIEST)],
    }


def _move(game: pk.Game, decision: review.Decision, language: str) -> CostlyMove:
    seen = wire.view(game.at(decision.ply), since=decision.ply, language=language)
    return {
        "turn": decision.turn,
        "player": decision.player,
        "loss": decision.loss,
        "played": str(decision.played),
        "best": str(decision.best),
        "game": seen,
    }

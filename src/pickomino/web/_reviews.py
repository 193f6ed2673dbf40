"""A game's review, as the page gets it."""

from __future__ import annotations

import functools
from typing import TypedDict

import pickomino as pk
from pickomino import odds, records, review, wire

from ._refusals import Refusal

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
    """`chances` has every seat's at the start and after each turn, and ends on any result."""

    names: list[str]
    chances: list[list[float]]
    stand_in_turns: list[int]
    players: list[Performance]
    moves: list[CostlyMove]


@functools.lru_cache(maxsize=32)
def review_of(record: records.Record, language: str) -> Review:
    game = record.game
    if odds.hint_objective(game) != "win":
        raise Refusal("no_review")
    report = review.analyse(record)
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
        "names": list(game.names),
        "chances": [list(each) for each in report.chances],
        "stand_in_turns": list(record.stand_in_turns),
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

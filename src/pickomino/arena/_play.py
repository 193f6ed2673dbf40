"""One game between bots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random

from .._core.arguments import at_least, instance, sequence, shown, suggestion, wrong_type
from .._core.errors import PickominoError
from .._core.game import Game, new_game
from .._core.rules import Rules
from ..bots import BOTS, Bot

MAX_TURNS = 10_000


class BotError(PickominoError):
    """A bot raised an exception or chose an illegal action.

    :ivar game: the game up to that moment, so the bot can be given ``game.state`` again.
    :ivar seat: the bot's seat in that game.
    """

    def __init__(self, message: str, game: Game, seat: int) -> None:
        super().__init__(message)
        self.game = game
        self.seat = seat

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.game, self.seat), vars(self)


def play(
    game: Game, bots: Iterable[Bot | str], *, rng: Random | None = None, max_turns: int = MAX_TURNS
) -> Game:
    """Play the game to its end, or return it unfinished after ``max_turns`` more turns.

    :param bots: for each seat, a bot or the name of one.
    :param rng: for the bots' choices and for manual dice. By default a fresh one, which has
        nothing to do with the game's seed.
    :raises BotError: if a bot raises an exception or chooses an illegal action.
    """
    seated = to_bots(bots)
    if len(seated) != len(instance(game, Game, "the game").names):
        raise PickominoError(f"{len(game.names)} players need as many bots, not {len(seated)}")
    rng = Random() if rng is None else instance(rng, Random, "rng")
    return play_out(game, seated, rng, at_least(max_turns, 0, "max_turns"), "the game")


def deal(players: int, rules: Rules, key: str) -> tuple[Game, Random]:
    """A game and its bots' generator, hashed apart so that neither tells of the other."""
    dice, choices = (
        int.from_bytes(sha256(f"pickomino-arena:{key}:{use}".encode()).digest())
        for use in ("dice", "bots")
    )
    return new_game(players, rules=rules, seed=dice), Random(choices)


def play_out(game: Game, bots: Sequence[Bot], rng: Random, turns: int, title: str) -> Game:
    # A generator apart, or the bots' draws would foretell and shift the dice.
    dice = Random(rng.randbytes(32)) if game.seed is None else None
    while turns and not (state := game.state).is_terminal():
        if dice and state.rolling:
            game = game.apply(state.sample_throw(dice))
            continue
        try:
            game = game.apply(bots[state.player](state, rng))
        except Exception as error:
            raise BotError(
                f"the bot {name_of(bots[state.player])!r} in seat {state.player} failed at ply"
                f" {game.ply} of {title}: {type(error).__name__}: {error}",
                game,
                state.player,
            ) from error
        turns -= game.state.player != state.player
    return game


def to_bots(bots: Iterable[Bot | str]) -> tuple[Bot, ...]:
    return tuple(map(_to_bot, sequence(bots, "the bots")))


def _to_bot(bot: Bot | str) -> Bot:
    if isinstance(bot, str):
        if bot not in BOTS:
            raise PickominoError(f"there is no bot {shown(bot)}: {suggestion(bot, BOTS)}")
        return BOTS[bot]
    if not callable(bot):
        raise wrong_type("a bot", "a function or a name", bot)
    return bot


def name_of(bot: Bot) -> str:
    named = getattr(bot, "func", bot)  # Looks through functools.partial.
    return str(getattr(named, "__name__", type(named).__name__))

"""One game between bots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import overload

from .._core.support.arguments import at_least, instance, sequence, shown, suggestion, wrong_type
from .._core.values.actions import Ending
from .._core.values.errors import HouseRuleError, PickominoError
from .._core.values.game import Game
from .._core.values.state import State
from ..bots import BOTS, Bot

MAX_TURNS = 10_000


class BotError(PickominoError):
    """A bot raised an exception or chose an illegal action."""

    game: Game
    """The game up to that moment, so the bot can be given ``game.state`` again."""
    seat: int
    """The bot's seat in that game."""

    @overload
    def __init__(self, message: str, game: Game, seat: int) -> None: ...
    @overload
    def __init__(self, message: BotError) -> None: ...

    def __init__(
        self, message: str | BotError, game: Game | None = None, seat: int | None = None
    ) -> None:
        super().__init__(str(message))
        # Frameworks raise a worker's error again as `type(error)(error)`.
        if isinstance(message, BotError):
            game, seat = message.game, message.seat
        if game is None or seat is None:
            raise TypeError("a BotError needs its game and its seat")
        self.game, self.seat = game, seat

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.game, self.seat), vars(self)


def play(
    game: Game, bots: Iterable[Bot | str], *, rng: Random | None = None, max_turns: int = MAX_TURNS
) -> Game:
    """Play the game to its end, or return it unfinished after ``max_turns`` more turns.

    >>> from pickomino import arena
    >>> arena.play(new_game(2, seed=1), ["greedy", "turn_optimal"]).is_terminal()
    True

    :param bots: for each seat, a bot or the name of one.
    :param rng: for the bots' choices and for manual dice. By default a fresh one, which has
        nothing to do with the game's seed.
    :raises BotError: if a bot raises an exception or chooses an illegal action.
    """
    seated = to_bots(bots)
    if len(seated) != len(instance(game, Game, "the game").names):
        raise PickominoError(f"{len(game.names)} players need as many bots, not {len(seated)}")
    rng = Random() if rng is None else instance(rng, Random, "rng")
    return play_turns(game, seated, rng, at_least(max_turns, 0, "max_turns"), "the game")


def seeded_game_and_generator(
    start: State, key: str, names: Sequence[str] | None = None
) -> tuple[Game, Random]:
    """Return a seeded game that begins at `start`, and a random generator for its bots.

    The same `key` gives the same dice and the same generator. If the dice of `start` are rolling,
    the game begins with them thrown.
    """
    # Each use has its own hash, so that a bot cannot work out the dice from its generator.
    if start.is_chance():
        start = start.apply(start.sample_throw(Random(_seed_for(key, "first throw"))))
    game = Game.from_state(start, names=names, seed=_seed_for(key, "dice"))
    return game, Random(_seed_for(key, "bots"))


def _seed_for(key: str, use: str) -> int:
    """Return a 256-bit seed that is a hash of the game's key and of what the seed is used for."""
    return int.from_bytes(sha256(f"pickomino-arena:{key}:{use}".encode()).digest())


def play_turns(
    game: Game,
    bots: Sequence[Bot],
    rng: Random,
    turns: int,
    title: str,
    *,
    names: Sequence[str] = (),
) -> Game:
    """Let the bots, one for each seat, play at most `turns` turns, and return the game after them.

    If a bot fails, raise a `BotError` that calls the game `title` and the bots `names`.
    """
    # Manual dice get their own generator, or the bots' draws would foretell and shift them.
    dice = Random(rng.randbytes(32)) if game.seed is None else None
    while turns and not (state := game.state).is_terminal():
        if dice and state.rolling:
            game = game.apply(state.sample_throw(dice))
            continue
        bot = bots[state.player]
        try:
            game = game.apply(action := bot(state, rng))
        except HouseRuleError:
            raise  # The rule is at fault, and not the bot.
        except Exception as error:
            raise bot_error(game, bot, error, title, names) from error
        turns -= isinstance(action, Ending)
    return game


def bot_error(
    game: Game, bot: Bot, error: Exception, title: str, names: Sequence[str] = ()
) -> BotError:
    """Return the `BotError` for a bot that raised `error` when it was to move in the game.

    The message calls the game `title`. It takes the bot's name from `names`, by seat, or else from
    the bot's function.
    """
    seat = game.state.player
    name = names[seat] if names else name_of(bot)
    return BotError(
        f"the bot {name!r} in seat {seat} failed at ply {game.ply} of {title}:"
        f" {type(error).__name__}: {error}",
        game,
        seat,
    )


def to_bots(bots: Iterable[Bot | str]) -> tuple[Bot, ...]:
    """Return the bots as functions, looking up those that are given by name."""
    return tuple(map(_to_bot, sequence(bots, "the bots")))


def _to_bot(bot: Bot | str) -> Bot:
    """Return the built-in bot of that name, or the function itself. Refuse anything else."""
    if isinstance(bot, str):
        if bot not in BOTS:
            raise PickominoError(f"there is no bot {shown(bot)}: {suggestion(bot, BOTS)}")
        return BOTS[bot]
    if not callable(bot):
        raise wrong_type("a bot", "a function or a name", bot)
    return bot


def name_of(bot: Bot) -> str:
    """Return the name of a bot's function or class, looking through `functools.partial`."""
    named = getattr(bot, "func", bot)
    return str(getattr(named, "__name__", type(named).__name__))

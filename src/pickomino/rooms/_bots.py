"""The bots that a room knows, and asking them."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from .._core.support.arguments import instance, shown, wrong_type
from .._core.support.immutable import FrozenMap
from .._core.values.actions import Action
from .._core.values.errors import HouseRuleError, PickominoError
from .._core.values.game import Game
from .._core.values.state import State
from ..bots import BOTS, Bot
from ._errors import RoomError

_A_CHOICE = State.setup([[], []], kept="WWWW111")


def to_bots(bots: Mapping[str, Bot]) -> Mapping[str, Bot]:
    """Ours, and those given."""
    if bots is BOTS:
        return bots
    for name, bot in instance(bots, Mapping, "the bots").items():
        if not instance(name, str, "a bot's name").isprintable() or not name.strip():
            raise PickominoError(f"a bot cannot be named {shown(name)}")
        if not callable(bot):
            raise wrong_type(f"the bot {shown(name)}", "a function", bot)
        if BOTS.get(name, bot) is not bot:
            raise PickominoError(f"there is a bot named {shown(name)} already")
    return FrozenMap({**BOTS, **bots})


def playable_bot(name: str, bots: Mapping[str, Bot]) -> str:
    """One of ours that lacks its extra says so now, and not in the middle of a game."""
    if instance(name, str, "a bot's name") not in bots:
        raise RoomError("unknown_bot")
    if name in BOTS:
        BOTS[name](_A_CHOICE, Random(0))
    return name


def action_of(name: str, bots: Mapping[str, Bot], game: Game, rng: Random) -> Action:
    try:
        action = bots[name](game.state, rng)
    except HouseRuleError:
        raise
    except (Exception, SystemExit) as error:
        raise PickominoError(f"the bot {shown(name)} raised {error!r}") from error
    if action not in game.legal_actions():
        raise PickominoError(f"the bot {shown(name)} chose {action!r}, which is not legal")
    return action

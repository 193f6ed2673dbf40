"""What a record may hold. The manual states these figures."""

from .._core.arguments import instance
from .._core.errors import PickominoError
from .._core.game import Game

VERSION = 1

MAX_BYTES = 16 * 2**20
MAX_ACTIONS = 500_000
MAX_NESTING = 10
MAX_DIGITS = 100
MAX_LINE_LENGTH = 10_000
MAX_STEP_LENGTH = 100  # Also of an action or dice in JSON.
MAX_TITLE_LINES = 20

TOO_MANY_ACTIONS = f"a record may hold {MAX_ACTIONS:,} actions at most"


def check_writable(game: Game) -> None:
    if instance(game, Game, "the game").ply > MAX_ACTIONS:
        raise PickominoError(f"{TOO_MANY_ACTIONS}, and this game has {game.ply:,}")

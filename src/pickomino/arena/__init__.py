"""Games and tournaments between bots."""

from ._play import BotError, play
from ._results import Result
from ._tournament import tournament

__all__ = ["BotError", "Result", "play", "tournament"]

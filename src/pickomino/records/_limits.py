"""The limits on what a record may hold. The manual states these figures."""

import re
from itertools import islice

from .._core.values.errors import ParseError, PickominoError
from .._core.values.game import Game
from .._core.words.language import Phrase
from .._core.words.settings import MAX_DIGITS as MAX_DIGITS

MAX_BYTES = 16 * 2**20
MAX_ACTIONS = 500_000
MAX_LINES = 600_000
MAX_NESTING = 10
MAX_LINE_LENGTH = 10_000
MAX_STEP_LENGTH = 100  # This also limits an action or dice in JSON.
MAX_TITLE_LINES = 20
MAX_REPEATED = 2_000  # Characters of a heading or a cell that holds for many games.
MAX_GAMES_IN_A_TOTAL = 1_000
MAX_BRACKETS = 10_000

TOO_MANY_ACTIONS = Phrase("a record may hold {most:,} actions at most", most=MAX_ACTIONS)
TOO_MANY_LINES = Phrase("a record may hold {most:,} lines at most", most=MAX_LINES)
LINE_TOO_LONG = Phrase("the line is over {most:,} characters long", most=MAX_LINE_LENGTH)
TOO_LONG_TO_REPEAT = Phrase(
    "a heading, game or date that holds for several games may have {most:,} characters at most",
    most=MAX_REPEATED,
)
TOO_LARGE = Phrase("the record is too large: the limit is {size} MiB", size=MAX_BYTES // 2**20)


def check_writable(game: Game) -> None:
    """Raise `PickominoError` if the game has more actions than a record may hold."""
    if game.ply > MAX_ACTIONS:
        raise PickominoError(f"{TOO_MANY_ACTIONS}, and this game has {game.ply:,}")


def check_size(content: str | bytes) -> None:
    """Raise `ParseError` if the content takes more bytes, in UTF-8, than a record may."""
    if len(content) > MAX_BYTES:
        raise ParseError(TOO_LARGE)
    if isinstance(content, str) and not content.isascii():
        check_size(content.encode(errors="replace"))


def check_lines(text: str) -> None:
    """Raise `ParseError` if the text has more lines that are not blank than a record may."""
    may_have_too_many = text.count("\n") >= MAX_LINES  # The last line may lack its line break.
    if may_have_too_many and any(islice(re.finditer(r"\S.*", text), MAX_LINES, None)):
        raise ParseError(TOO_MANY_LINES)

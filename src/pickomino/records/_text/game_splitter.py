"""Which game each line belongs to.

A game surely has its opening line, its turns and its result. The lines after the last of those
are *loose* until the next such line shows whether they are the game's own or stand above another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain

from ..._core.values.errors import ParseError
from ..._core.words.language import Phrase
from .._building.draft import Draft, ResultLine
from .._errors import Place, parse_error_at
from .._limits import MAX_TITLE_LINES
from .draft_builder import DraftBuilder
from .error_hints import (
    NOT_THE_SUMS,
    PLAYERS_FIRST,
    explain_ambiguous_headers,
    explain_result_without_game,
)
from .line_kinds import GAME_OR_TITLE, Line, LineKind
from .quoting import is_among
from .results import parse_named_scores
from .score_lists import RecentScores, names_in_a_closing_list

_HEADERS = (LineKind.HEADER, LineKind.TAG)
_SURE = (LineKind.TURN, LineKind.RESULT, LineKind.END)


class GameSplitter:
    """Takes a file's lines in order, and gives each game once its end shows."""

    def __init__(self, is_over: Callable[[Draft], bool], sheet: str | None = None) -> None:
        """`is_over` replays a game, to tell whether its turns reach the end."""
        self._done: list[Draft] = []
        self.game: DraftBuilder | None = None
        self._is_over, self._sheet = is_over, sheet
        self._heading: DraftBuilder | None = None
        self._loose: list[list[Line]] = [[]]  # By paragraph. The first goes on from the game.
        self._prose = 0
        self._recent_scores = RecentScores()

    @property
    def names(self) -> tuple[str, ...]:
        """The players of the game above."""
        return self.game.draft.names if self.game else ()

    @property
    def is_between_games(self) -> bool:
        """Whether any game above has had its `end`, and only blank lines have come since."""
        return (not self.game or self.game.is_ended) and not any(self._loose)

    def add(self, line: Line) -> None:
        kind = line.kind
        if kind is LineKind.TURN:
            self.current_game(line.at).add(line)
        elif kind is LineKind.BLANK:
            if self._loose[-1] or len(self._loose) == 1:
                self._loose.append([])
        elif kind is LineKind.HEADER and line.key in ("players", "version"):
            is_its_own = self.game and self.game.lacks(line, self._loose)
            (self.current_game(line.at) if is_its_own else self._open(line)).add(line)
        elif kind is LineKind.RESULT and not self._awaits(line):
            self._add_unawaited(line)
        elif kind in _SURE:
            self.current_game(line.at, is_a_result=kind is LineKind.RESULT).add(line)
        else:
            self._add_loose(line)

    def current_game(self, at: Place, *, is_a_result: bool = False) -> DraftBuilder:
        """The game that a turn at this place is in, with the loose lines as its own."""
        game, loose = self.game, self._loose
        if game and len(loose) == 1 and not loose[0]:
            return game
        is_apart = _has_words(chain(*loose)) or (len(loose) > 1 and not is_a_result)
        if not game or (game.is_ended and is_apart):
            self._close()
            game = self.game = self._new(at.line)
            game.add_without_players(list(chain(*loose)))
        else:
            game.add_own(loose)
        self._loose, self._prose = [[]], 0
        return game

    def finish(self) -> None:
        """At the end of the text."""
        strays = self._take_strays()
        lines = list(chain(*self._loose))
        if self.game and not (self.game.is_ended and _has_words(lines)):
            self.game.add_own(self._loose)
        elif _has_words(lines) or any(line.fault for line in lines):
            self.current_game(lines[0].at)
        self._close()
        self._recent_scores.add(None)
        self._done += strays
        self._loose, self._prose = [[]], 0

    def break_off(self, line: int, cause: ParseError) -> None:
        """Where no more of a game can be read."""
        if self.game and self.game.is_ended:
            self._close()
        draft = self.current_game(Place(line)).draft
        draft.fault = parse_error_at(Place(draft.line), cause)
        self._close()

    def pop_finished(self) -> list[Draft]:
        """The games whose end has shown since the last call."""
        done, self._done = self._done, []
        return done

    def open_table(self, at: Place, *, of_results: bool) -> None:
        """What stands above a table is the heading of its games."""
        game = self.game
        if game and game.has_only_headers and not of_results:
            self.current_game(at)  # The rows are its turns.
        elif game and game.has_only_headers:
            self.current_game(at)
            self._heading, self.game = game, None
        elif _has_words(chain(*self._loose)) or not game:
            lines = list(chain(*self._loose))
            self._close()
            self._loose, self._prose = [[]], 0
            if lines:
                self._heading = self._new(lines[0].at.line)
                self._heading.add_above_a_table(lines)

    def open_game(self, at: Place) -> DraftBuilder:
        """For a table's row."""
        return self._open(Line(LineKind.HEADER, at, key="players"))

    def refuse(self, at: Place, cause: Phrase | ParseError) -> None:
        """A table, as a whole."""
        self._close()
        self._done.append(Draft(at.line, self._sheet, fault=parse_error_at(at, cause)))

    def heading_fault(self, kind: type[ParseError]) -> ParseError | None:
        fault = self._heading and self._heading.draft.fault
        return fault if isinstance(fault, kind) else None

    def _awaits(self, line: Line) -> bool:
        """Whether a result is that of the game above."""
        game = self.game
        if not game or line.key != "scores":
            return bool(game)
        scores = parse_named_scores(line.value, game.draft.names)
        known = [is_among(name, game.draft.names) for name, _ in scores]
        if not scores or not game.draft.names:
            return not game.has_scores or line.value[:1].isdigit()
        if game.has_scores or (game.is_ended and _has_words(chain(*self._loose))):
            return False
        return all(known) if game.is_ended else line.is_marked or any(known)

    def _add_unawaited(self, line: Line) -> None:
        if line.is_total and self.game and self._takes_as_a_total(line, self.game):
            return
        scores = parse_named_scores(line.value) if line.is_marked and line.key == "scores" else []
        if len(scores) < 2:
            self._add_loose(line._replace(fault=line.fault or explain_result_without_game(line)))
            return
        self._loose = [list(map(_refuse_list_as_title, paragraph)) for paragraph in self._loose]
        game = self._open(line)
        game.draft.names = tuple(name for name, _ in scores)
        numbers = ", ".join(str(score) for _, score in scores)
        game.add(line._replace(item=ResultLine(line.at, "scores", numbers)))

    def _takes_as_a_total(self, line: Line, above: DraftBuilder) -> bool:
        """Leave out or refuse a list after a word for a total, or return that it may be a game."""
        latest = above.stated_scores
        if latest and self._recent_scores.add_up_to(line.value, latest):
            self._add_loose(Line(LineKind.COMMENT, line.at, comment=line.comment, fault=line.fault))
            return True
        if line.is_marked and above.scores_line and above.scores_line.is_total:
            return False  # This text puts that word before each game's scores.
        self._add_loose(line._replace(fault=line.fault or NOT_THE_SUMS))
        return True

    def _add_loose(self, line: Line) -> None:
        self._loose[-1].append(line)
        self._prose += line.kind in (LineKind.PROSE, LineKind.RESULT)
        if self._prose > MAX_TITLE_LINES:
            self.current_game(line.at)

    def _open(self, opening: Line) -> DraftBuilder:
        """Share the loose lines out between the game above and one that opens here."""
        strays = self._take_strays()
        *paragraphs, last = self._leave_game(opening)
        if opening.kind is LineKind.RESULT and _has_headers(last):
            paragraphs, last = [*paragraphs, last], []
        self._close()
        self._done += strays
        numbers = (line.at.line for line in chain(*paragraphs, last, [opening]))
        first = next(number for number in numbers if not strays or number > strays[-1].line)
        game = self.game = self._new(first, is_saved=opening.key == "version")
        if any(map(_has_headers, paragraphs)):
            self._heading = self._new(first, is_saved=opening.key == "version")
            self._heading.add_above(paragraphs)
            game.heading = self._heading
        else:
            game.add_above(paragraphs)
            game.heading = None if opening.key == "version" else self._heading
        game.add_above([last])
        self._loose, self._prose = [[]], 0
        return game

    def _leave_game(self, opening: Line) -> list[list[Line]]:
        """Give the game above its own, and return the paragraphs that are left."""
        game, (first, *others) = self.game, self._loose
        if not game or (game.is_ended and (not others or _has_words(first))):
            return self._loose
        if game.awaits_end:  # Anything may be its last line.
            own = len(self._loose) if opening.key == "version" or not others else -1
            game.add_own(self._loose[:own])
            return self._loose[own:] or [[]]
        if not others:
            cut = game.room_for(first)
            first, others = first[:cut], [first[cut:]]
        game.add_own([first])
        *middle, last = others
        if opening.kind is LineKind.RESULT and not game.is_ended and not _has_headers(last):
            game.add_own([[line for line in last if line.kind is LineKind.PROSE]])
            last = [line for line in last if line.kind is not LineKind.PROSE]
        left = []
        for paragraph in middle:
            if self._could_be_its_turn(game, paragraph):
                game.add_own([paragraph])
                continue
            if game.could_own(paragraph):
                at = paragraph[0].at
                game.add(
                    fault := Line(LineKind.COMMENT, at, fault=explain_ambiguous_headers(at.line))
                )
                last = [fault, *last]
            left.append(paragraph)
        return [*left, last]

    def _could_be_its_turn(self, game: DraftBuilder, paragraph: list[Line]) -> bool:
        """Of prose in a paragraph of its own."""
        if _has_headers(paragraph) or not _has_words(paragraph) or game.has_result:
            return False
        return not game.draft.turns or (game.is_spaced and not self._is_over(game.draft))

    def _take_strays(self) -> list[Draft]:
        """A result that belongs to no game is a faulty one of its own."""
        strays = []
        for paragraph in self._loose:
            for line in [line for line in paragraph if line.kind is LineKind.RESULT]:
                strays.append(Draft(line.at.line, self._sheet))
                strays[-1].fail(line.at, line.fault or PLAYERS_FIRST)
                paragraph.remove(line)
        return strays

    def _new(self, line: int, *, is_saved: bool = False) -> DraftBuilder:
        return DraftBuilder(Draft(line, self._sheet), is_saved=is_saved)

    def _close(self) -> None:
        if self.game:
            self._recent_scores.add(self.game.stated_scores)
            self._done.append(self.game.finished())
        self.game = None


def _refuse_list_as_title(line: Line) -> Line:
    """Give a fault to prose that ends in a list of scores, as among such lists it may be a game."""
    if line.kind is LineKind.PROSE and not line.fault and names_in_a_closing_list(line.text):
        return line._replace(fault=GAME_OR_TITLE)
    return line


def _has_headers(lines: Iterable[Line]) -> bool:
    return any(line.kind in _HEADERS for line in lines)


def _has_words(lines: Iterable[Line]) -> bool:
    return any(line.kind is not LineKind.COMMENT for line in lines)

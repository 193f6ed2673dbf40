"""Deciding which game each line of a text belongs to.

A game opens with `players`, `version` or a list of scores, and its turns and result surely belong
to it. Other lines are *loose*: they wait until the next line of one of those kinds shows whether
they close the game above, or are a title or heading of the game below.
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
from .score_lists import RecentScores, doubt_about_a_name, has_word_for_scores, may_note_a_game

_HEADERS_AND_TAGS = (LineKind.HEADER, LineKind.TAG)
_SURELY_IN_A_GAME = (LineKind.TURN, LineKind.RESULT, LineKind.END)


class GameSplitter:
    """Takes a file's lines in order, and collects a draft for each game once its end shows."""

    def __init__(
        self,
        is_over: Callable[[Draft], bool],
        sheet: str | None = None,
        on_total: Callable[[int], object] = lambda line: None,
    ) -> None:
        """Prepare to split the lines of a text into games.

        `is_over` must tell whether a parsed game's turns reach the game's end. `sheet` names the
        spreadsheet's sheet that the lines come from, if any. `on_total` is given the number of each
        line that is skipped because it holds the sums of the games above.
        """
        self._finished: list[Draft] = []
        self.game: DraftBuilder | None = None
        self._is_over, self._sheet, self._on_total = is_over, sheet, on_total
        self._heading: DraftBuilder | None = None
        # The loose lines, by paragraph. No blank line parts the first paragraph from the game.
        self._loose: list[list[Line]] = [[]]
        self._loose_prose_count = 0
        self._recent_scores = RecentScores()

    @property
    def names(self) -> tuple[str, ...]:
        """The players of the game that is being read, or none if there is no such game."""
        return self.game.draft.names if self.game else ()

    @property
    def is_between_games(self) -> bool:
        """Whether any game above has had its `end`, and only blank lines have come since."""
        return (not self.game or self.game.is_ended) and not any(self._loose)

    def add(self, line: Line) -> None:
        """Take a file's next line, and add it to the game being read or start a new game with it.

        A line that could belong to either, such as a title, is held back until a later line
        decides.
        """
        kind = line.kind
        if kind is LineKind.TURN:
            self.current_game(line.at).add(line)
        elif kind is LineKind.BLANK:
            if self._loose[-1] or len(self._loose) == 1:
                self._loose.append([])
        elif kind is LineKind.HEADER and line.key in ("players", "version"):
            if self.game and self.game.owns_opening_line(line, self._loose):
                self.current_game(line.at).add(line)
            else:
                self._open_game_at(line).add(line)
        elif kind is LineKind.RESULT and not self._is_result_of_game_above(line):
            self._add_result_of_no_game(line)
        elif kind in _SURELY_IN_A_GAME:
            self.current_game(line.at, is_a_result=kind is LineKind.RESULT).add(line)
        else:
            self._add_loose(line)

    def current_game(self, at: Place, *, is_a_result: bool = False) -> DraftBuilder:
        """Return the builder of the game that owns the turn at `at`, or result if `is_a_result`.

        Lines that were held back as unassigned are added to it first. If no game is open for it, a
        new one without players is opened, which will get a parse error.
        """
        game, loose = self.game, self._loose
        if game and len(loose) == 1 and not loose[0]:
            return game
        is_apart = _has_words(chain(*loose)) or (len(loose) > 1 and not is_a_result)
        if not game or (game.is_ended and is_apart):  # This is a game that lacks its players.
            self._close_game()
            game = self.game = self._new_builder(at.line)
            game.add_without_players(list(chain(*loose)))
        else:
            game.add_below_opening(loose)
        self._forget_loose_lines()
        return game

    def finish(self) -> None:
        """Add any held-back lines to the last game of a text, and queue its draft as finished."""
        strays = self._take_stray_results()
        lines = list(chain(*self._loose))
        if self.game and not (self.game.is_ended and _has_words(lines)):
            self.game.add_below_opening(self._loose)
        elif _has_words(lines) or any(line.fault for line in lines):
            self.current_game(lines[0].at)
        self._close_game()
        self._recent_scores.add(None)
        self._finished += strays
        self._forget_loose_lines()

    def break_off(self, line: int, cause: ParseError) -> None:
        """Finish the game at this line number with `cause` as its error, when reading must stop."""
        if self.game and self.game.is_ended:
            self._close_game()
        draft = self.current_game(Place(line)).draft
        draft.fault = parse_error_at(Place(draft.line), cause)
        self._close_game()

    def pop_finished(self) -> list[Draft]:
        """Return the drafts of the games that have been closed since the last call."""
        done, self._finished = self._finished, []
        return done

    def open_table(self, at: Place, *, of_results: bool) -> None:
        """Prepare for a table that starts at `at`, and assign the lines that stand above it.

        They become a heading whose tags the table's games share. But if they are a game's headers
        and the rows are turns, not final results (`of_results`), that game stays open for the rows.
        """
        game = self.game
        if game and game.has_only_headers and not of_results:
            self.current_game(at)  # The rows are its turns.
        elif game and game.has_only_headers:
            self.current_game(at)
            self._heading, self.game = game, None
        elif _has_words(chain(*self._loose)) or not game:
            lines = list(chain(*self._loose))
            self._close_game()
            self._forget_loose_lines()
            if lines:
                self._heading = self._new_builder(lines[0].at.line)
                self._heading.add_above_a_table(lines)

    def open_game(self, at: Place) -> DraftBuilder:
        """Close the game above, and open and return a new one for a table's row at this place."""
        return self._open_game_at(Line(LineKind.HEADER, at, key="players"))

    def refuse(self, at: Place, cause: Phrase | ParseError) -> None:
        """Finish the game being read, and queue a draft that holds only the error `cause` at `at`.

        That draft stands in for all the games of a table that cannot be read.
        """
        self._close_game()
        self._finished.append(Draft(at.line, self._sheet, fault=parse_error_at(at, cause)))

    def heading_fault(self, kind: type[ParseError]) -> ParseError | None:
        """Return the parse error in the lines that head the current games, if it is a `kind`.

        Return `None` if there is no such heading or error.
        """
        fault = self._heading and self._heading.draft.fault
        return fault if isinstance(fault, kind) else None

    def _is_result_of_game_above(self, line: Line) -> bool:
        """Return whether a result line belongs to the game being read, going by whom it names."""
        game = self.game
        if not game or line.key != "scores":
            return bool(game)
        scores = parse_named_scores(line.value, game.draft.names)
        known = [is_among(name, game.draft.names) for name, _ in scores]
        if not scores or not game.draft.names:
            # Numbers alone can only be about the players above.
            return not game.has_scores or line.value[:1].isdigit()
        if game.has_scores or (game.is_ended and _has_words(chain(*self._loose))):
            return False
        return all(known) if game.is_ended else line.is_marked or any(known)

    def _add_result_of_no_game(self, line: Line) -> None:
        """Handle a result line that does not belong to the game being read.

        A correct total of the games above is skipped. A line such as "scores: Ann 8, Bob 5" starts
        a game of its own. Any other line is held back with a parse error.
        """
        is_total = line.is_total or self._is_running_score(line)
        if is_total and self.game and self._take_as_total(line, self.game):
            return
        scores = parse_named_scores(line.value) if line.is_marked and line.key == "scores" else []
        if len(scores) < 2:
            self._add_loose(line._replace(fault=line.fault or explain_result_without_game(line)))
            return
        if line.date:
            line = line._replace(fault=line.fault or doubt_about_a_name(scores, self.names))
        self._loose = [list(map(_refuse_list_as_title, paragraph)) for paragraph in self._loose]
        game = self._open_game_at(line)
        game.draft.names = tuple(name for name, _ in scores)
        numbers = ", ".join(str(score) for _, score in scores)
        game.add(line._replace(item=ResultLine(line.at, "scores", numbers)))

    def _is_running_score(self, line: Line) -> bool:
        """Return whether a dated list such as "14.7. Score Ann 14, Bob 18" sums up the games above.

        It does if it holds their sums, and has a word for scores that the game above it lacks.
        """
        if not (line.date and has_word_for_scores(line.text) and self.game):
            return False
        above, latest = self.game.scores_line, self.game.stated_scores
        if above is None or latest is None or has_word_for_scores(above.text):
            return False
        return self._recent_scores.add_up_to(line.value, latest)

    def _take_as_total(self, line: Line, above: DraftBuilder) -> bool:
        """Handle a line such as "Total: Ann 17, Bob 12", and return whether it counts as a total.

        It is skipped if it sums the scores of `above`, the latest game, and of games before that.
        Otherwise it gets a parse error. But if it has a colon and `above` also called its scores a
        total, it may be a game of its own: then do nothing and return False.
        """
        latest = above.stated_scores
        if latest and self._recent_scores.add_up_to(line.value, latest):
            self._add_loose(Line(LineKind.COMMENT, line.at, comment=line.comment, fault=line.fault))
            self._on_total(line.at.line)
            return True
        if line.is_marked and above.scores_line and above.scores_line.is_total:
            return False  # This text puts that word before each game's scores.
        self._add_loose(line._replace(fault=line.fault or NOT_THE_SUMS))
        return True

    def _add_loose(self, line: Line) -> None:
        """Keep a line until a later one shows which game it belongs to."""
        self._loose[-1].append(line)
        self._loose_prose_count += line.kind in (LineKind.PROSE, LineKind.RESULT)
        if self._loose_prose_count > MAX_TITLE_LINES:  # This is no title, so refuse it now.
            self.current_game(line.at)

    def _open_game_at(self, opening: Line) -> DraftBuilder:
        """Finish the game being read, and return the builder of a new one that `opening` starts.

        The unassigned lines between the two are shared out, as the old game's last lines or the new
        one's title and headers. The caller must add `opening` itself.
        """
        strays = self._take_stray_results()
        *paragraphs, last = self._give_game_above_its_lines(opening)
        if opening.kind is LineKind.RESULT and _has_headers(last):
            paragraphs, last = [*paragraphs, last], []
        self._close_game()
        self._finished += strays
        numbers = (line.at.line for line in chain(*paragraphs, last, [opening]))
        first = next(number for number in numbers if not strays or number > strays[-1].line)
        game = self.game = self._new_builder(first, is_saved=opening.key == "version")
        if any(map(_has_headers, paragraphs)):
            self._heading = self._new_builder(first, is_saved=opening.key == "version")
            self._heading.add_above_opening(paragraphs)
            game.heading = self._heading
        else:
            game.add_above_opening(paragraphs)
            game.heading = None if opening.key == "version" else self._heading
        game.add_above_opening([last])
        self._forget_loose_lines()
        return game

    def _give_game_above_its_lines(self, opening: Line) -> list[list[Line]]:
        """Add to the game being read those held-back lines that belong to it, and return the rest.

        `opening` is the line that starts the next game. The rest, by paragraph, are that game's
        title and headers.
        """
        game, (first, *others) = self.game, self._loose
        if not game or (game.is_ended and (not others or _has_words(first))):
            return self._loose
        if game.awaits_end:  # Anything may be its last line.
            own = len(self._loose) if opening.key == "version" or not others else -1
            game.add_below_opening(self._loose[:own])
            return self._loose[own:] or [[]]
        if not others:  # No blank line parts the games, so the headers must show where.
            cut = game.count_lines_it_can_own(first)
            first, others = first[:cut], [first[cut:]]
        game.add_below_opening([first])
        *middle, last = others
        if opening.kind is LineKind.RESULT and not game.is_ended and not _has_headers(last):
            game.add_below_opening([[line for line in last if line.kind is LineKind.PROSE]])
            last = [line for line in last if line.kind is not LineKind.PROSE]
        left = []
        for paragraph in middle:
            if self._could_be_a_mistyped_turn(game, paragraph):
                game.add_below_opening([paragraph])
                continue
            if game.could_be_last_headers(paragraph):
                at = paragraph[0].at
                # It may as well be the next game's heading, so both games get the fault.
                fault = Line(LineKind.COMMENT, at, fault=explain_ambiguous_headers(at.line))
                game.add(fault)
                last = [fault, *last]
            left.append(paragraph)
        return [*left, last]

    def _could_be_a_mistyped_turn(self, game: DraftBuilder, paragraph: list[Line]) -> bool:
        """Return whether a paragraph of prose may be a turn of this game, and so is no title."""
        if _has_headers(paragraph) or not _has_words(paragraph) or game.has_result:
            return False
        return not game.draft.turns or (
            game.has_gaps_between_turns and not self._is_over(game.draft)
        )

    def _take_stray_results(self) -> list[Draft]:
        """Remove the result lines that no game has claimed from the lines that are held back.

        Return for each a draft that holds only a parse error, so that it is reported as a bad game.
        """
        strays = []
        for paragraph in self._loose:
            for line in [line for line in paragraph if line.kind is LineKind.RESULT]:
                strays.append(Draft(line.at.line, self._sheet))
                strays[-1].fail(line.at, line.fault or PLAYERS_FIRST)
                paragraph.remove(line)
        return strays

    def _new_builder(self, line: int, *, is_saved: bool = False) -> DraftBuilder:
        return DraftBuilder(Draft(line, self._sheet), is_saved=is_saved)

    def _forget_loose_lines(self) -> None:
        """Empty the store of lines that were held back until their game was known."""
        self._loose, self._loose_prose_count = [[]], 0

    def _close_game(self) -> None:
        """Finish the open game, if there is one, and keep its draft for `pop_finished`."""
        if self.game:
            self._recent_scores.add(self.game.stated_scores)
            self._finished.append(self.game.finish())
        self.game = None


def _refuse_list_as_title(line: Line) -> Line:
    """Return the line, marked with a parse error if it is free text that may give a game's scores.

    This keeps such a line from silently becoming the title of the game below it.
    """
    if line.kind is LineKind.PROSE and not line.fault and may_note_a_game(line.text):
        return line._replace(fault=GAME_OR_TITLE)
    return line


def _has_headers(lines: Iterable[Line]) -> bool:
    """Return whether any of the lines is a header or a tag."""
    return any(line.kind in _HEADERS_AND_TAGS for line in lines)


def _has_words(lines: Iterable[Line]) -> bool:
    """Return whether any of the lines is more than a comment."""
    return any(line.kind is not LineKind.COMMENT for line in lines)

"""Lines of steps, as a score-keeper notes them."""

from __future__ import annotations

from collections.abc import Iterable

from ..._core.legality import starts_a_turn
from ..._core.values.actions import Ending
from ..._core.values.errors import ParseError, PickominoError
from ..._core.values.game import Game
from ..._core.words.language import Phrase
from ..._core.words.moves import out_of_turn
from ..._core.words.settings import parts
from .._failures import failure
from .._limits import MAX_ACTIONS, MAX_LINE_LENGTH, TOO_MANY_ACTIONS
from .._replay import Replay
from .lines import Line
from .quoting import loosely, written
from .steps import ENDINGS, actions_of, after_written_turn
from .tidy import tidied_steps
from .whereabouts import with_whereabouts
from .words import TurnLine

_BY_TURN: tuple[int, ...] = (1,)


class Scorekeeper(Replay):
    """Plays lines of steps, and checks the number and the name that a line starts with."""

    __slots__ = ("_labels", "_line_numbers", "_numberings", "_turns_done", "lines")

    def __init__(self, game: Game, *, by_round: bool = False) -> None:
        """`by_round`: the numbers may count rounds, if they all do."""
        super().__init__(game)
        self.lines = 0
        self._line_numbers: dict[int, int] = {}  # By turn.
        self._labels = list(map(written, game.names))
        # How many turns each number may stand for.
        self._numberings = (1, len(game.names)) if by_round else _BY_TURN
        self._turns_done = sum(isinstance(action, Ending) for action in game.history)

    def note_written_turn(self, number: int, text: str) -> bool:
        """The short way for a line that is a whole turn as the writer spells it, if this one is."""
        head = f"{self.lines + 1}. {self._labels[self.game.state.player]}:"
        is_expected = self.lines == self._turns_done and self._numberings == _BY_TURN
        if not (is_expected and text.startswith(head) and len(text) <= MAX_LINE_LENGTH):
            return False
        after = after_written_turn(self.game, text[len(head) :].removesuffix("\n"))
        if after is None or after.ply > MAX_ACTIONS:
            return False
        self.game, self.awaits_throw = after, False
        self.lines = self._turns_done = self.lines + 1
        self._line_numbers[self.lines] = number
        return True

    def note_turn(self, line: Line, turn: TurnLine) -> None:
        """A line of a record, which holds a turn of its own."""
        if self.lines > self._turns_done:
            raise failure(
                line.at(),
                Phrase("turn {turn} has not ended in a take, steal or bust", turn=self.lines),
            )
        self.lines += 1
        self.note(line, turn)

    def note(self, line: Line, turn: TurnLine) -> None:
        if turn.number is not None:
            self._check_number(line, turn.number)
        if turn.name is not None:
            self._check_name(line, turn.name, turn.name_at)
        if turn.said:  # Its commas part no steps.
            self._play_steps(line, [(turn.steps.strip(), 0)], turn.steps_at, is_one_turn=True)
        else:
            is_one_turn = bool(turn.steps_at or self.lines)
            self._play(line, turn.steps, turn.steps_at, is_one_turn=is_one_turn)

    def check_round(self, line: Line, number: int) -> None:
        done, into_it = divmod(self._turns_done, len(self.game.names))
        if into_it or number != done + 1:
            raise failure(
                line.at(),
                Phrase(
                    "round {given} cannot start here, in round {round}",
                    given=number,
                    round=done + 1,
                ),
            )

    def _play(self, line: Line, steps: str, start: int, *, is_one_turn: bool) -> None:
        """The steps are tidied only if they cannot be played as they stand."""
        before = self.game, self.awaits_throw, self._turns_done
        try:
            self._play_steps(line, parts(steps), start, is_one_turn)
        except ParseError:
            if tidied_steps(steps) == steps:
                raise
            self.game, self.awaits_throw, self._turns_done = before
            self._play_steps(line, parts(tidied_steps(steps)), start, is_one_turn)

    def _play_steps(
        self, line: Line, steps: Iterable[tuple[str, int]], start: int, is_one_turn: bool
    ) -> None:
        turns_before = self._turns_done
        for step, index in steps:
            try:
                if is_one_turn and self._turns_done > turns_before:
                    raise PickominoError(
                        Phrase("the turn has ended, so the next needs a line of its own")
                    )
                actions = actions_of(step, self.game, self.awaits_throw)
                if type(actions[0]) in ENDINGS and starts_a_turn(self.game.state):
                    self._allow_optional_dice()
                self.play(*actions)
                if self.game.ply > MAX_ACTIONS:
                    raise PickominoError(TOO_MANY_ACTIONS)
            except PickominoError as error:
                traced = with_whereabouts(error, self.game, self._line_numbers)
                raise failure(line.at(start + index), traced) from None
            if type(actions[-1]) in ENDINGS:
                self._turns_done += 1
                if self.lines:
                    self._line_numbers[self._turns_done] = line.number

    def _allow_optional_dice(self) -> None:
        """A record with no seed has optional dice once one of its turns is an ending alone."""
        game = self.game
        if self.lines and not game.optional_dice and game.seed is None:
            self.game = Game.from_state(
                game.start, names=game.names, manual_dice=True, optional_dice=True
            )
            self.play(*game.history)

    def _check_number(self, line: Line, number: int) -> None:
        done, before = self._turns_done, self._numberings
        self._numberings = tuple(turns for turns in before if number == done // turns + 1)
        if not self._numberings and before[0] == 1:
            raise failure(
                line.at(),
                Phrase("this is turn {turn}, not turn {given}", turn=done + 1, given=number),
            )
        if not self._numberings:
            raise failure(
                line.at(),
                Phrase(
                    "this is round {round}, not round {given}",
                    round=done // before[0] + 1,
                    given=number,
                ),
            )

    def _check_name(self, line: Line, name: str, index: int) -> None:
        names, mover = self.game.names, self.game.names[self.game.state.player]
        # Letter case counts only where it tells two players apart.
        if name != mover and (name in names or loosely(name) != loosely(mover)):
            cause = out_of_turn(mover, name)
            if self.lines == 1 and name in names:
                cause = Phrase("{cause}; list the players in the order of play", cause=cause)
            raise failure(line.at(index), cause)

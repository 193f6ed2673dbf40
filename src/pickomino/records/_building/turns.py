"""Lines of steps, as a score-keeper notes them."""

from __future__ import annotations

from ..._core.legality import starts_a_turn
from ..._core.values.actions import Ending
from ..._core.values.errors import PickominoError
from ..._core.values.game import Game
from ..._core.words.language import Phrase
from ..._core.words.moves import out_of_turn
from .._errors import Place, parse_error_at
from .._limits import MAX_ACTIONS, TOO_MANY_ACTIONS
from .._replay import Replay
from .._text.quoting import comparable_name
from .._text.turns import split_steps
from .draft import RoundLine, TurnLine
from .steps import ENDINGS, actions_of, after_written_turn
from .whereabouts import with_whereabouts


class Scorekeeper(Replay):
    """Plays lines of steps, and checks the number and the name that a line starts with."""

    __slots__ = ("_line_numbers", "_lines", "_numberings", "_turns_done")

    def __init__(self, game: Game, *, by_round: bool = False) -> None:
        """`by_round`: the numbers may count rounds, if they all do."""
        super().__init__(game)
        self._lines = 0
        self._line_numbers: dict[int, int] = {}  # By turn.
        # How many turns each number may stand for.
        self._numberings: tuple[int, ...] = (1, len(game.names)) if by_round else (1,)
        self._turns_done = sum(isinstance(action, Ending) for action in game.history)

    def note_turn(self, turn: TurnLine) -> None:
        """A line of a record, which holds a turn of its own."""
        if self._lines > self._turns_done:
            cause = Phrase("turn {turn} has not ended in a take, steal or bust", turn=self._lines)
            raise parse_error_at(turn.at, cause)
        self._lines += 1
        self._line_numbers[self._lines] = turn.at.line
        self.note(turn)

    def note(self, turn: TurnLine) -> None:
        game = self.game
        is_due = turn.number == self._turns_done + 1 and self._numberings == (1,)
        if turn.number is not None and not is_due:
            self._check_number(turn.at, turn.number)
        if turn.name is not None and turn.name != game.names[game.state.player]:
            self._check_name(turn.at.after(turn.name_index), turn.name)
        if (after := after_written_turn(game, turn.steps)) and after.ply <= MAX_ACTIONS:
            self.game, self.awaits_throw = after, False
            self._turns_done += 1
        else:
            self._play_steps(turn)

    def check_round(self, heading: RoundLine) -> None:
        done, into_it = divmod(self._turns_done, len(self.game.names))
        if into_it or heading.number != done + 1:
            cause = Phrase(
                "round {given} cannot start here, in round {round}",
                given=heading.number,
                round=done + 1,
            )
            raise parse_error_at(heading.at, cause)

    def _play_steps(self, turn: TurnLine) -> None:
        turns_before, is_one_turn = self._turns_done, self._lines or turn.steps_index
        for step, index in split_steps(turn.steps, self.game.names):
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
                raise parse_error_at(turn.at.after(turn.steps_index + index), traced) from None
            self._turns_done += type(actions[-1]) in ENDINGS

    def _allow_optional_dice(self) -> None:
        """A record with no seed has optional dice once one of its turns is an ending alone."""
        game = self.game
        if self._lines and not game.optional_dice and game.seed is None:
            self.game = Game.from_state(
                game.start, names=game.names, manual_dice=True, optional_dice=True
            )
            self.play(*game.history)

    def _check_number(self, at: Place, number: int) -> None:
        done, before = self._turns_done, self._numberings
        self._numberings = tuple(turns for turns in before if number == done // turns + 1)
        if self._numberings:
            return
        due = done // before[0] + 1
        if before[0] == 1:
            raise parse_error_at(
                at, Phrase("this is turn {turn}, not turn {given}", turn=due, given=number)
            )
        raise parse_error_at(
            at, Phrase("this is round {round}, not round {given}", round=due, given=number)
        )

    def _check_name(self, at: Place, name: str) -> None:
        names, mover = self.game.names, self.game.names[self.game.state.player]
        # Letter case counts only where it tells two players apart.
        if name in names or comparable_name(name) != comparable_name(mover):
            cause = out_of_turn(mover, name)
            if self._lines == 1 and name in names:
                cause = Phrase("{cause}; list the players in the order of play", cause=cause)
            raise parse_error_at(at, cause)

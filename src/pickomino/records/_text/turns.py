"""Lines of steps, as a score-keeper notes them."""

from __future__ import annotations

import re

from ..._core.legality import starts_a_turn
from ..._core.support.arguments import shown
from ..._core.values.actions import Action, Ending
from ..._core.values.errors import PickominoError
from ..._core.values.game import Game
from ..._core.words.settings import parts
from .._failures import failure, located
from .._limits import MAX_ACTIONS, TOO_MANY_ACTIONS
from .._replay import Replay
from . import tidy
from .lines import NUMBERED, Line, lines_of
from .quoting import LABEL, loosely, name_in
from .steps import actions_of


def apply_steps(game: Game, text: str) -> Game:
    scorekeeper = Scorekeeper(game)
    for line in lines_of(text):
        scorekeeper.note(line if ":" in line.text else line._replace(text=tidy.steps(line.text)))
    return scorekeeper.game


class Scorekeeper(Replay):
    """Plays lines of steps, and checks the number and the name that a line starts with."""

    __slots__ = ("_labels", "_numberings", "_turns_done", "lines")

    def __init__(self, game: Game, *, by_round: bool = False) -> None:
        """`by_round`: the numbers may count rounds, if they all do."""
        super().__init__(game)
        self.lines = 0
        self._labels: dict[int, str] = {}  # By seat, the last that was found right.
        self._numberings = {"turn": 1, "round": len(game.names)} if by_round else {"turn": 1}
        self._turns_done: int | None = None  # Counted only if a line has a number.

    def note_turn(self, line: Line) -> None:
        """A line of a record, which holds a turn of its own."""
        if self.lines > self._count_turns():
            raise failure(line.at(), f"turn {self.lines} has not ended in a take, steal or bust")
        self.lines += 1
        self.note(line)

    def note(self, line: Line) -> None:
        start = self._check_heading(line)
        is_one_turn, has_ended = bool(start or self.lines), False
        for step, index in parts(line.text[start:]):
            try:
                if is_one_turn and has_ended:
                    raise PickominoError("the turn has ended, so the next needs a line of its own")
                actions = actions_of(step, self.game.state, self.awaits_throw)
                if has_ended := isinstance(actions[-1], Ending):
                    self._allow_without_dice(actions[0])
                for action in actions:
                    self.play(action)
                if self.game.ply > MAX_ACTIONS:
                    raise PickominoError(TOO_MANY_ACTIONS)
            except PickominoError as error:
                raise failure(line.at(start + index), error) from None
            if has_ended and self._turns_done is not None:
                self._turns_done += 1

    def check_round(self, line: Line, number: int) -> None:
        done, into_it = divmod(self._count_turns(), len(self.game.names))
        if into_it or number != done + 1:
            raise failure(line.at(), f"round {number} cannot start here, in round {done + 1}")

    def _allow_without_dice(self, action: Action) -> None:
        """A record with no seed has optional dice once one of its turns is an ending alone."""
        game = self.game
        if game.optional_dice or game.seed is not None or not self.lines:
            return
        if isinstance(action, Ending) and starts_a_turn(game.state):
            self.game = Game.from_state(
                game.start, names=game.names, manual_dice=True, optional_dice=True
            )
            for played in game.history:
                self.game = self.game.apply(played)

    def _check_heading(self, line: Line) -> int:
        """Where the steps start."""
        start = 0
        if numbered := NUMBERED.match(line.text):
            self._check_number(line, int(numbered[1]))
            start = numbered.end()
        if label := LABEL.match(line.text, start):
            if label[0] != self._labels.get(self.game.state.player):
                self._check_name(line, label)
            start = label.end()
        return start

    def _check_number(self, line: Line, number: int) -> None:
        done, before = self._count_turns(), self._numberings
        self._numberings = {unit: n for unit, n in before.items() if number == done // n + 1}
        if not self._numberings:
            unit, turns = next(iter(before.items()))
            raise failure(line.at(), f"this is {unit} {done // turns + 1}, not {unit} {number}")

    def _check_name(self, line: Line, label: re.Match[str]) -> None:
        where, names, seat = line.at(label.start()), self.game.names, self.game.state.player
        name = located(where, name_in, label)
        # Letter case counts only where it tells two players apart.
        if name != names[seat] and (name in names or loosely(name) != loosely(names[seat])):
            cause = f"it is the turn of {shown(names[seat])}, not {shown(name)}"
            is_first = self.lines == 1 and name in names
            raise failure(where, cause + "; list the players in the order of play" * is_first)
        self._labels[seat] = label[0]

    def _count_turns(self) -> int:
        if self._turns_done is None:
            self._turns_done = sum(isinstance(action, Ending) for action in self.game.history)
        return self._turns_done

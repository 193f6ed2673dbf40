"""Lines of steps, as a score-keeper notes them."""

from __future__ import annotations

import re

from .._core.actions import Ending
from .._core.arguments import shown
from .._core.errors import PickominoError
from .._core.game import Game
from ._failures import failure, located
from ._limits import MAX_ACTIONS, TOO_MANY_ACTIONS
from ._lines import Line, lines_of, parts
from ._quoting import NAME, loosely, name_in
from ._replay import Replay
from ._steps import actions_of

NUMBERED = re.compile(r"([0-9]{1,9})\s*+[.):]")
_LABEL = re.compile(f"{NAME}:", re.VERBOSE)


def apply_steps(game: Game, text: str) -> Game:
    scorekeeper = Scorekeeper(game)
    for line in lines_of(text):
        scorekeeper.note(line)
    return scorekeeper.game


class Scorekeeper(Replay):
    """Plays lines of steps, and checks the number and the name that a line starts with."""

    __slots__ = ("_labels", "_lines", "_turns_done")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._labels: dict[int, str] = {}  # By seat, the last that was found right.
        self._lines = 0
        self._turns_done: int | None = None  # Counted only if a line has a number.

    def note_turn(self, line: Line) -> None:
        """A line of a record, which holds a turn of its own."""
        if self._lines > self._count_turns():
            raise failure(line.at(), f"turn {self._lines} has not ended in a take, steal or bust")
        self._lines += 1
        self.note(line)

    def note(self, line: Line) -> None:
        start, one_turn = self._check_heading(line)
        mover = player = self.game.state.player
        for step, index in parts(line, start):
            state = self.game.state
            try:
                if one_turn and player != mover:
                    raise PickominoError("the turn has ended, so the next needs a line of its own")
                for action in actions_of(step, state, self.awaits_throw):
                    self.play(action)
                if self.game.ply > MAX_ACTIONS:
                    raise PickominoError(TOO_MANY_ACTIONS)
            except PickominoError as error:
                raise failure(line.at(index), error) from None
            player = self.game.state.player
            if player != state.player and self._turns_done is not None:
                self._turns_done += 1

    def _check_heading(self, line: Line) -> tuple[int, bool]:
        """Where the steps start, and whether a number or a name ties them to one turn."""
        start = 0
        if numbered := NUMBERED.match(line.text):
            number, expected = int(numbered[1]), self._count_turns() + 1
            if number != expected:
                raise failure(line.at(), f"this is turn {expected}, not turn {number}")
            start = numbered.end()
        if label := _LABEL.match(line.text, start):
            if label[0] != self._labels.get(self.game.state.player):
                self._check_name(line, label)
            start = label.end()
        return start, start > 0

    def _check_name(self, line: Line, label: re.Match[str]) -> None:
        where, names, seat = line.at(label.start()), self.game.names, self.game.state.player
        name = located(where, name_in, label)
        # Letter case counts only where it tells two players apart.
        if name != names[seat] and (name in names or loosely(name) != loosely(names[seat])):
            raise failure(where, f"it is the turn of {shown(names[seat])}, not {shown(name)}")
        self._labels[seat] = label[0]

    def _count_turns(self) -> int:
        if self._turns_done is None:
            self._turns_done = sum(isinstance(action, Ending) for action in self.game.history)
        return self._turns_done

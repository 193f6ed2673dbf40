"""Playing the lines that hold turns, and saying where an illegal step went wrong."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..._core.legality import starts_a_turn
from ..._core.support.internal import turns_without_statuses
from ..._core.values import events
from ..._core.values.actions import Ending, Steal, Take
from ..._core.values.errors import IllegalActionError, PickominoError, reworded, sentence_of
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

_TILE_IS_ELSEWHERE = ("not_on_grill", "tile_not_held", "own_tile", "tile_covered")


class Scorekeeper(Replay):
    """Plays lines of steps, and checks the number and the name that a line starts with."""

    __slots__ = ("_line_by_turn", "_turns_begun", "_turns_done", "_turns_per_number")

    def __init__(self, game: Game, *, may_count_rounds: bool = False) -> None:
        """Start from a game. With `may_count_rounds`, the lines' numbers may all count rounds."""
        super().__init__(game)
        self._turns_begun = 0  # How many of a record's turns have been begun.
        self._line_by_turn: dict[int, int] = {}  # By turn.
        # The ways of counting that fit all numbers so far, as the turns that one number covers.
        self._turns_per_number: tuple[int, ...] = (1, len(game.names)) if may_count_rounds else (1,)
        self._turns_done = sum(isinstance(action, Ending) for action in game.history)

    def play_turn(self, turn: TurnLine) -> None:
        """Play a line of a text record as a new turn, and advance `self.game`.

        Raise `ParseError` if the turn before has not ended, or if the line is not legal.
        """
        if self._turns_begun > self._turns_done:
            cause = Phrase(
                "turn {turn} has not ended in a take, steal or bust", turn=self._turns_begun
            )
            raise parse_error_at(turn.at, cause)
        self._turns_begun += 1
        self._line_by_turn[self._turns_begun] = turn.at.line
        self.play_line(turn)

    def play_line(self, turn: TurnLine) -> None:
        """Check a line's number and name, if it has them, and play its steps."""
        game = self.game
        is_due = turn.number == self._turns_done + 1 and self._turns_per_number == (1,)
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
        """Raise `ParseError` unless the round that a line such as "Round 2" names starts here."""
        done, into_it = divmod(self._turns_done, len(self.game.names))
        if into_it or heading.number != done + 1:
            cause = Phrase(
                "round {given} cannot start here, in round {round}",
                given=heading.number,
                round=done + 1,
            )
            raise parse_error_at(heading.at, cause)

    def _play_steps(self, turn: TurnLine) -> None:
        """Read and play a line's steps one by one, and give any error the column of its step."""
        turns_before = self._turns_done
        # Only `apply_text` takes several turns on a line, and only without a number or a name.
        is_one_turn = bool(self._turns_begun or turn.steps_index)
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
                explained = _with_tile_history(error, self.game, self._line_by_turn)
                raise parse_error_at(turn.at.after(turn.steps_index + index), explained) from None
            self._turns_done += type(actions[-1]) in ENDINGS

    def _allow_optional_dice(self) -> None:
        """Rebuild `self.game` with optional dice, so that a turn may be just "take 24" or "bust".

        Do nothing if the game has a seed or has optional dice already, or if no turn's line was
        begun.
        """
        game = self.game
        if self._turns_begun and not game.optional_dice and game.seed is None:
            self.game = Game.from_state(
                game.start, names=game.names, manual_dice=True, optional_dice=True
            )
            self.play(*game.history)

    def _check_number(self, at: Place, number: int) -> None:
        """Raise `ParseError` unless a line's number is that of the turn, or round, that is due."""
        done, before = self._turns_done, self._turns_per_number
        self._turns_per_number = tuple(turns for turns in before if number == done // turns + 1)
        if self._turns_per_number:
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
        """Raise `ParseError` unless a line's name is that of the player to move."""
        names, mover = self.game.names, self.game.names[self.game.state.player]
        # Letter case counts only where it tells two players apart.
        if name in names or comparable_name(name) != comparable_name(mover):
            cause = out_of_turn(mover, name)
            if self._turns_begun == 1 and name in names:
                cause = Phrase("{cause}; list the players in the order of play", cause=cause)
            raise parse_error_at(at, cause)


def _with_tile_history(
    error: PickominoError, game: Game, line_by_turn: Mapping[int, int]
) -> PickominoError:
    """Return the error. If a tile was not where a step expected it, add which turn moved it."""
    if not (isinstance(error, IllegalActionError) and error.reason in _TILE_IS_ELSEWHERE):
        return error
    # A slip in a tile's number often shows only many turns later.
    assert isinstance(error.action, Take | Steal)
    sentence, last_moves = sentence_of(error), dict(_tile_moves(game, line_by_turn))
    for tile in _tiles_to_trace(error.action, game):
        if tile in last_moves:
            sentence = Phrase("{cause}; {more}", cause=sentence, more=last_moves[tile])
    return reworded(error, str(sentence), sentence)


def _tiles_to_trace(ending: Take | Steal, game: Game) -> list[int]:
    """Return the tiles whose earlier movements may explain why a take or steal was refused.

    They are the tile itself and, for a steal, the one that lies on it. If a tile to steal is in no
    stack, any stacked tiles that are one higher or lower are added, as likely typing slips.
    """
    tile, stacks = ending.tile, game.state.stacks
    if isinstance(ending, Take):
        return [tile]
    for stack in stacks:
        if tile in stack:
            return list(stack[stack.index(tile) :][:2])
    return [tile, *(near for stack in stacks for near in stack if abs(near - tile) == 1)]


def _tile_moves(game: Game, line_by_turn: Mapping[int, int]) -> Iterator[tuple[int, Phrase]]:
    """Yield each movement of a tile in the game, as the tile and a sentence that says when."""
    for turn in turns_without_statuses(game):
        name, when = game.names[turn.player], Phrase("turn {turn}", turn=turn.number)
        if turn.number in line_by_turn:
            when = Phrase(
                "turn {turn} (line {line})", turn=turn.number, line=line_by_turn[turn.number]
            )
        for event in turn.events:
            if isinstance(event, events.Took | events.Stole | events.Returned | events.Flipped):
                yield event.tile, _describe_tile_move(event, name=name, when=when, tile=event.tile)
            for move in event.moves if isinstance(event, events.Ruled) else ():
                sentence = Phrase(
                    "{tile} was moved by a house rule in {when}", tile=move.tile, when=when
                )
                yield move.tile, sentence


def _describe_tile_move(event: events.Event, **gaps: object) -> Phrase:
    if isinstance(event, events.Took):
        return Phrase("{tile} was taken by {name} in {when}", **gaps)
    if isinstance(event, events.Stole):
        return Phrase("{tile} was stolen by {name} in {when}", **gaps)
    if isinstance(event, events.Returned):
        return Phrase("{tile} was put back by {name}'s bust in {when}", **gaps)
    return Phrase("{tile} was turned face down by {name}'s bust in {when}", **gaps)

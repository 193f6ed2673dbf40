"""`Game`: a state, the history that led to it, and the source of the dice."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from typing import NoReturn, TypeAlias, final

import attrs

from ..legality import check_dice_may_be_optional, starts_a_turn
from ..support.arguments import at_least, instance, integer_in, sequence, shown
from ..support.hooks import PydanticField, notebook_picture
from ..support.immutable import CopiesAsItself
from ..support.names import to_names
from ..turn import dice_left
from ..words.language import Phrase
from ..words.refusals import refusal
from ..words.text_picture import text_picture
from .actions import ROLL, Action, Ending, Roll, Throw
from .dice import Dice
from .errors import PickominoError, reworded
from .events import Event
from .history import Turn, events_and_state_after, turns_of
from .rules import Rules
from .seeded import draw_seed, seeded_dice, to_seed
from .state import State
from .throws import throw_of

# What one `apply` did: an action, or the dice of a seeded roll.
_Step: TypeAlias = Action | Dice
_STEPS_PER_LINK = 16


@attrs.frozen(repr=False)
class _Origin:
    """What stays the same throughout a game: its start, its names and its source of dice."""

    start: State
    names: tuple[str, ...]
    seed: int | None
    optional_dice: bool


class _WritableGame(CopiesAsItself, PydanticField):
    """A game's fields while they can still be set. Changing its class to `Game` freezes it.

    A game holds its last few steps, and the earlier game from which they set out. These links lead
    back to the start, so a new step copies little. With a link for every step, every state would
    stay alive, and the garbage collector would slow long games down.
    """

    __slots__ = ("_before", "_earlier", "_origin", "_steps", "_throws", "ply", "state")

    state: State
    ply: int
    _origin: _Origin
    _before: State  # The state before the last step, so that its events need no replay.
    _earlier: Game | None
    _steps: tuple[_Step, ...]  # The steps since `_earlier`. Only the start has none.
    _throws: int  # How many throws the seed has given.


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Game(_WritableGame):
    """A state, its history, the players' names and the source of the dice.

    Make one with :func:`new_game` or :meth:`from_state`. A game holds the seed and so
    the dice to come: give clients its :attr:`state`, or :meth:`without_seed`.
    """

    state: State
    """The position now."""
    ply: int
    """The length of :attr:`history`, in constant time."""

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("make a Game with new_game() or Game.from_state()")

    __attrs_post_init__ = __init__  # msgspec skips `__init__`, and would make half a game.

    @classmethod
    def from_state(
        cls,
        state: State,
        *,
        names: Iterable[str] | None = None,
        seed: int | None = None,
        manual_dice: bool = False,
        optional_dice: bool = False,
    ) -> Game:
        """Return a game that starts at ``state``. The options are those of :func:`new_game`.

        The dice start at the seed's first throw. To resume a saved game, load its record instead.

        >>> Game.from_state(State.setup([[24], []]), names=["Ann", "Bob"]).scores()
        (1, 0)

        :raises PickominoError: as :func:`new_game` does, and if the state's dice are rolling but
            are not manual.
        """
        names = to_names(names, len(instance(state, State, "the state").stacks))
        if instance(manual_dice, bool, "manual_dice"):
            if seed is not None:
                raise PickominoError("a game has either a seed or manual dice, not both")
        else:
            if state.is_chance():
                raise PickominoError(
                    Phrase("a game can start with rolling dice only if they are manual")
                )
            seed = draw_seed() if seed is None else to_seed(seed)
        if instance(optional_dice, bool, "optional_dice") and not manual_dice:
            raise reworded(
                PickominoError(
                    Phrase("a seed gives every throw, so no turn can do without its dice")
                ),
                "optional dice need manual_dice=True: a seed gives every throw",
            )
        if optional_dice:
            check_dice_may_be_optional(state.rules)
        return _game_at_start(_Origin(state, names, seed, optional_dice))

    @property
    def start(self) -> State:
        """The position before the first action."""
        return self._origin.start

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._origin.names

    @property
    def seed(self) -> int | None:
        """The seed of the dice; ``None`` with manual dice."""
        return self._origin.seed

    @property
    def optional_dice(self) -> bool:
        """Whether a turn may be given by its ending alone."""
        return self._origin.optional_dice

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action since :attr:`start`, throws included."""
        return self._actions_since(0)

    @property
    def last_events(self) -> tuple[Event, ...]:
        """What the latest :meth:`apply` did; empty at the start."""
        if not self._steps:
            return ()
        return events_and_state_after(self._before, _actions_of(self._steps[-1]))[0]

    def is_terminal(self) -> bool:
        """Return whether the game is over.

        >>> new_game(2).is_terminal()
        False
        """
        return not self.state.grill  # Every loop asks this, so it does not call the state.

    def is_chance(self) -> bool:
        """Return whether the next action is a :class:`Throw`. With a seed it never is.

        >>> new_game(2, manual_dice=True).apply(Roll()).is_chance()
        True
        """
        return self.state.is_chance()

    def scores(self) -> tuple[int, ...]:
        """Return the worms of each seat, at any time.

        >>> new_game(3).scores()
        (0, 0, 0)
        """
        return self.state.scores()

    def winners(self) -> tuple[int, ...]:
        """Return the seats that have won. There are none until the game is over.

        >>> new_game(2).winners()
        ()
        """
        return self.state.winners()

    def places(self) -> tuple[int, ...]:
        """Return each seat's place from 1, at any time. Seats that tie share the better place.

        >>> Game.from_state(State.setup([[21], [36], []])).places()
        (2, 1, 3)
        """
        return self.state.places()

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the actions that :meth:`apply` accepts, as :meth:`State.legal_actions` does.

        With optional dice, a turn's start also offers every ending that some dice could lead to.

        >>> new_game(2).legal_actions()
        (Roll(),)
        """
        if self._origin.optional_dice and starts_a_turn(self.state):
            return ROLL, *self.state.possible_endings()
        # Reading `_choices` saves a call. It is empty only while the dice roll, and at the end.
        return self.state._choices or self.state.legal_actions()

    def apply(self, action: Action) -> Game:
        """Return the game after ``action``. With a seed, a :class:`Roll` also throws the dice.

        >>> new_game(2, seed=42).apply(Roll()).state.thrown
        Dice('112445WW')

        :raises IllegalActionError: unless the action is in :meth:`legal_actions`.
        """
        state, origin = self.state, self._origin
        game = _WritableGame()
        game._origin, game.ply, game._throws = origin, self.ply + 1, self._throws
        game._before = state
        step: _Step = action
        if type(action) is Roll and origin.seed is not None and ROLL in state._choices:
            if state.thrown._size:
                state = state._after_discarding_throw()
            count = dice_left(state.rules._answers.dice(state), state.kept)
            step = seeded_dice(origin.seed, self._throws, count)
            game.state = state._with_dice(state.kept, step)
            game.ply += 1
            game._throws += 1
        elif type(action) is Throw and origin.seed is not None:
            raise refusal(state, action, seeded=True)
        elif origin.optional_dice and isinstance(action, Ending) and starts_a_turn(state):
            game.state = state.end_turn(action)
        else:
            game.state = state.apply(action)
        if len(self._steps) % _STEPS_PER_LINK:  # The current link has room for another step.
            game._earlier, game._steps = self._earlier, self._steps + (step,)  # noqa: RUF005
        else:
            game._earlier, game._steps = self, (step,)
        game.__class__ = Game
        return game  # type: ignore[return-value]

    def undo(self, n: int = 1) -> Game:
        """Return the game ``n`` actions ago. With a seed, a roll and its throw count as one.

        >>> new_game(2).apply(Roll()).undo().ply
        0

        :raises PickominoError: if fewer have been played.
        """
        wanted = at_least(n, 0, "the number of actions to undo")
        if wanted == 0:
            return self
        game, undone = self, 0
        while undone < wanted:
            if game._earlier is None:
                raise PickominoError(f"cannot undo {shown(wanted)}: only {undone} can be undone")
            steps, game = game._steps, game._earlier
            undone += len(steps)
        for step in steps[: undone - wanted]:  # A whole link was undone, so redo the surplus.
            game = game.apply(_actions_of(step)[0])
        return game

    def at(self, ply: int) -> Game:
        """Return the game as it stood after the first ``ply`` actions of its :attr:`history`.

        >>> game = new_game(2, seed=42).apply(Roll()).apply(Keep("W"))
        >>> game.ply, game.at(2).state.thrown
        (3, Dice('112445WW'))

        :raises PickominoError: for a ply still to come, or one between a seeded roll and its throw.
        """
        wanted = integer_in(ply, 0, self.ply, "the ply")
        if wanted == self.ply:
            return self
        game = self
        while game._earlier is not None and game.ply > wanted:
            steps, game = game._steps, game._earlier
        for step in steps:
            if game.ply >= wanted:
                break
            game = game.apply(_actions_of(step)[0])
        if game.ply != wanted:
            raise PickominoError(f"there is no ply {wanted}: with a seed, a roll also throws")
        return game

    def moments(self) -> tuple[Game, ...]:
        """Return the game at its start and after each :meth:`apply`, for stepping through it.

        >>> game = new_game(2, seed=42).apply(Roll()).apply(Keep("W"))
        >>> [moment.ply for moment in game.moments()]
        [0, 2, 3]
        """
        return tuple(_games_along(self._origin, self.history))

    def events_since(self, ply: int) -> tuple[Event, ...]:
        """Return the events of all but the first ``ply`` actions of the :attr:`history`.

        The cost grows with their number, not with the game.

        >>> new_game(2, seed=42).apply(Roll()).apply(Keep("W")).events_since(2)
        (Kept(player=0, face=Face.WORM, count=2),)

        :raises PickominoError: as :meth:`at` does.
        """
        then = self.at(ply)
        return events_and_state_after(then.state, self._actions_since(then.ply))[0]

    def turns(self) -> Iterator[Turn]:
        """Yield the turns so far, including an unfinished last one.

        >>> (turn,) = new_game(2, seed=42).apply(Roll()).apply(Keep("W")).turns()
        >>> turn.number, turn.player, turn.after.kept
        (1, 0, Dice('WW'))
        """
        return turns_of(self.start, self.history, self.names)

    def without_seed(self) -> Game:
        """Return the same game with manual dice, which is safe to hand to a player.

        >>> game = new_game(2, seed=42).apply(Roll()).without_seed()
        >>> game.seed, game.state.thrown
        (None, Dice('112445WW'))
        """
        if self.seed is None:
            return self
        return _replay(attrs.evolve(self._origin, seed=None), self.history)

    def describe(self, language: str = "en") -> str:
        """Return the position as text with the players' names, in one of the :data:`LANGUAGES`.

        >>> new_game(["Ann", "Bob"]).describe("de").splitlines()[1]
        '> Ann (0 Würmer): -'
        """
        return text_picture(self.state, self.names, language)

    def _actions_since(self, ply: int) -> tuple[Action, ...]:
        """Return all but the first `ply` actions of this game's history, throws included."""
        links, game = [], self
        while game._earlier is not None and game.ply > ply:
            links.append(game._steps)
            game = game._earlier
        steps = chain.from_iterable(reversed(links))
        actions = [action for step in steps for action in _actions_of(step)]
        return tuple(actions[ply - game.ply :])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        if (self.ply, self._origin) != (other.ply, other._origin):
            return False
        return self is other or self.history == other.history

    def __hash__(self) -> int:
        return hash((self.names, self.ply, self.state))

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        dice = "manual" if self.seed is None else "seeded"
        return f"<Game names={self.names} dice={dice} ply={self.ply} scores={self.scores()}>"

    def _repr_svg_(self) -> str:
        return notebook_picture(self.state, self.names)

    def __reduce__(self) -> tuple[object, ...]:
        # A flat history is pickled, since pickling the links would recurse once for each of them.
        return _replay, (self._origin, self.history)


def new_game(
    players: int | Iterable[str],
    *,
    rules: Rules | str = "standard",
    seed: int | None = None,
    manual_dice: bool = False,
    optional_dice: bool = False,
    first: int = 0,
) -> Game:
    """Start a game.

    >>> new_game(["Ann", "Bob"], seed=42).legal_actions()
    (Roll(),)

    :param players: a count from 2 to 7, or the names. Names are distinct, not blank,
        at most 100 characters long and free of control characters.
    :param rules: a :class:`Rules`, or the name of one of the :data:`PRESETS`.
    :param seed: from 0 to ``2**256 - 1``; it fixes the dice for ever. Without it or
        ``manual_dice``, a 128-bit seed is drawn in secret.
    :param manual_dice: the caller supplies each :class:`Throw`, as from real dice.
    :param optional_dice: with manual dice, a turn may also be given by its ending alone, as on a
        score sheet.
    :param first: the seat that starts.
    """
    if isinstance(players, Iterable):
        names = sequence(players, "the names")
        state = State.initial(len(names), rules=rules)
    else:
        names, state = None, State.initial(players, rules=rules)
    first = integer_in(first, 0, len(state.stacks) - 1, "the first seat")
    if first != state.player:
        state = attrs.evolve(state, player=first)
    return Game.from_state(
        state, names=names, seed=seed, manual_dice=manual_dice, optional_dice=optional_dice
    )


def _actions_of(step: _Step) -> tuple[Action, ...]:
    """Expand one entry of a game's stored history: `Dice` to a roll and its throw, else itself."""
    return (ROLL, throw_of(step)) if isinstance(step, Dice) else (step,)


def _games_along(origin: _Origin, history: tuple[Action, ...]) -> Iterator[Game]:
    """Replay the history, and yield the game at its start and after each `apply`.

    `origin` holds the starting state, the names and the seed.
    """
    applied = (action for action in history if origin.seed is None or type(action) is not Throw)
    return accumulate(applied, Game.apply, initial=_game_at_start(origin))


def _replay(origin: _Origin, history: tuple[Action, ...]) -> Game:
    """Return the game after the whole history, from the start, names and seed in `origin`."""
    return deque(_games_along(origin, history), maxlen=1).pop()  # It keeps only the last game.


def _game_at_start(origin: _Origin) -> Game:
    game = _WritableGame()
    game._origin = origin
    game._earlier = None
    game._steps = ()
    game.state = game._before = origin.start
    game.ply = game._throws = 0
    game.__class__ = Game
    return game  # type: ignore[return-value]

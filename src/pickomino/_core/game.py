"""A game: a state, how it came about, and the source of the dice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NoReturn, TypeAlias, final

import attrs

from ..events import Event
from .actions import ROLL, Action, Ending, Roll, Throw
from .arguments import at_least, instance, sequence, shown
from .dice import Dice
from .errors import PickominoError
from .immutable import CopiesAsItself
from .names import to_names
from .picture import picture
from .refusals import refusal
from .rules import Rules
from .seeded import draw_seed, seeded_dice, template_for, to_seed
from .state import State
from .throws import throw_of
from .turn import dice_left

# What one `apply` did: an action, or the dice of a seeded roll.
_Step: TypeAlias = Action | Dice
_STEPS_PER_LINK = 16


@final
@attrs.frozen
class Turn:
    """One player's turn, as :meth:`Game.turns` gives it."""

    number: int
    """Its place in the game, from 1."""
    player: int
    """The seat that played it."""
    before: State
    """The state before its first action."""
    actions: tuple[Action, ...]
    """Its actions, throws included."""
    events: tuple[Event, ...]
    """What those actions did."""
    after: State
    """The state after its last action."""


@attrs.frozen(repr=False)
class _Origin:
    """What all moments of one game share."""

    start: State
    names: tuple[str, ...]
    seed: int | None
    template: bytes | None = attrs.field(eq=False)


class _Draft(CopiesAsItself):
    """A game's slots, still writable: filled in and then frozen, as a state is.

    A game holds its last few steps and the earlier game that they set out from, so the
    chain leads back to the start and a step copies little. A link for every step would keep
    every state alive, which makes the garbage collector slow long games down.
    """

    __slots__ = ("_earlier", "_origin", "_steps", "_throws", "ply", "state")

    state: State
    ply: int
    _origin: _Origin
    _earlier: Game | None
    _steps: tuple[_Step, ...]  # Empty only at the start.
    _throws: int  # How many the seed has given.


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Game(_Draft):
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

    @classmethod
    def from_state(
        cls,
        state: State,
        *,
        names: Iterable[str] | None = None,
        seed: int | None = None,
        manual_dice: bool = False,
    ) -> Game:
        """A game that starts at ``state``; the options are those of :func:`new_game`.

        The dice start at the seed's first throw, so resume a game from its record instead.

        :raises PickominoError: also for a start with rolling dice, unless they are manual.
        """
        names = to_names(names, len(instance(state, State, "the state").stacks))
        if instance(manual_dice, bool, "manual_dice"):
            if seed is not None:
                raise PickominoError("a game has either a seed or manual dice, not both")
            template = None
        else:
            if state.is_chance():
                raise PickominoError("a game can start with rolling dice only if they are manual")
            seed = draw_seed() if seed is None else to_seed(seed)
            template = template_for(seed)
        game = _Draft()
        game._origin = _Origin(state, names, seed, template)
        game._earlier = None
        game._steps = ()
        game.state = state
        game.ply = game._throws = 0
        game.__class__ = Game
        return game  # type: ignore[return-value]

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
    def history(self) -> tuple[Action, ...]:
        """Every action since :attr:`start`, throws included."""
        links = []
        game = self
        while game._earlier is not None:
            links.append(game._steps)
            game = game._earlier
        return tuple([a for steps in reversed(links) for step in steps for a in _actions(step)])

    @property
    def last_events(self) -> tuple[Event, ...]:
        """What the latest :meth:`apply` did; empty at the start."""
        if not self._steps:
            return ()
        return _events(self.undo().state, _actions(self._steps[-1]))[0]

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self.state.is_terminal()

    def is_chance(self) -> bool:
        """Whether the next action is a :class:`Throw`, which it never is with a seed."""
        return self.state.is_chance()

    def scores(self) -> tuple[int, ...]:
        """The worms of each seat, at any time."""
        return self.state.scores()

    def winners(self) -> tuple[int, ...]:
        """The seats that have won; empty until the end."""
        return self.state.winners()

    def legal_actions(self) -> tuple[Action, ...]:
        """What :meth:`apply` accepts, as :meth:`State.legal_actions` lists it."""
        return self.state._choices or self.state.legal_actions()

    def apply(self, action: Action) -> Game:
        """The game after ``action``. With a seed, a :class:`Roll` also throws the dice.

        >>> new_game(2, seed=42).apply(Roll()).state.thrown
        Dice('112445WW')

        :raises IllegalActionError: unless the action is in :meth:`legal_actions`.
        """
        state, template = self.state, self._origin.template
        game = _Draft()
        game._origin = self._origin
        step: _Step = action
        if template and type(action) is Roll and ROLL in state._choices:
            step = thrown = seeded_dice(template, self._throws, dice_left(state.rules, state.kept))
            game.state = state._with_dice(state.kept, thrown)
            game.ply = self.ply + 2
            game._throws = self._throws + 1
        elif template and type(action) is Throw:
            raise refusal(state, action, seeded=True)
        else:
            game.state = state.apply(action)
            game.ply = self.ply + 1
            game._throws = self._throws
        if len(self._steps) % _STEPS_PER_LINK:
            game._earlier, game._steps = self._earlier, self._steps + (step,)  # noqa: RUF005
        else:
            game._earlier, game._steps = self, (step,)
        game.__class__ = Game
        return game  # type: ignore[return-value]

    def undo(self, n: int = 1) -> Game:
        """The game ``n`` actions ago. With a seed, a roll and its throw count as one.

        :raises PickominoError: if fewer have been played.
        """
        wanted = at_least(n, 0, "the number of actions to undo")
        game, undone = self, 0
        while undone < wanted:
            if game._earlier is None:
                raise PickominoError(f"cannot undo {shown(wanted)}: only {undone} can be undone")
            steps, game = game._steps, game._earlier
            undone += len(steps)
        for step in steps[: undone - wanted] if wanted else ():
            game = game.apply(_actions(step)[0])
        return game

    def turns(self) -> Iterator[Turn]:
        """The turns so far, an unfinished last one included."""
        before = self.start
        for number, actions in enumerate(split_turns(self.history), start=1):
            events, after = _events(before, actions)
            yield Turn(number, before.player, before, actions, events, after)
            before = after

    def without_seed(self) -> Game:
        """The same game with manual dice, which is safe to hand to a player."""
        if self.seed is None:
            return self
        return _replayed(self.start, self.names, None, self.history)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        if (self.ply, self._origin) != (other.ply, other._origin):
            return False
        return self is other or self.history == other.history

    def __hash__(self) -> int:
        return hash((self.names, self.ply, self.state))

    def __str__(self) -> str:
        return picture(self.state, self.names)

    def __repr__(self) -> str:
        dice = "manual" if self.seed is None else "seeded"
        return f"<Game names={self.names} dice={dice} ply={self.ply} scores={self.scores()}>"

    def _repr_svg_(self) -> str:
        from .. import svg

        return svg.render(self.state, names=self.names)

    def __reduce__(self) -> tuple[object, ...]:
        # Flat, since pickling the chain would recurse once for each action.
        return _replayed, (self.start, self.names, self.seed, self.history)


def new_game(
    players: int | Iterable[str],
    *,
    rules: Rules | str = "standard",
    seed: int | None = None,
    manual_dice: bool = False,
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
    """
    if isinstance(players, Iterable):
        names = sequence(players, "the names")
        state = State.initial(len(names), rules=rules)
    else:
        names, state = None, State.initial(players, rules=rules)
    return Game.from_state(state, names=names, seed=seed, manual_dice=manual_dice)


def split_turns(history: Iterable[Action]) -> Iterator[tuple[Action, ...]]:
    actions: list[Action] = []
    for action in history:
        actions.append(action)
        if isinstance(action, Ending):
            yield tuple(actions)
            actions = []
    if actions:
        yield tuple(actions)


def _actions(step: _Step) -> tuple[Action, ...]:
    return (ROLL, throw_of(step)) if isinstance(step, Dice) else (step,)


def _events(state: State, actions: tuple[Action, ...]) -> tuple[tuple[Event, ...], State]:
    """What the actions do, and the state after them."""
    events: list[Event] = []
    for action in actions:
        events += state.events(action)
        state = state.apply(action)
    return tuple(events), state


def _replayed(
    start: State, names: tuple[str, ...], seed: int | None, history: tuple[Action, ...]
) -> Game:
    game = Game.from_state(start, names=names, seed=seed, manual_dice=seed is None)
    for action in history:
        if seed is None or type(action) is not Throw:
            game = game.apply(action)
    return game

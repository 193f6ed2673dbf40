"""`State`: a position, and the steps from one position to the next."""

from __future__ import annotations

import enum
import random
from collections.abc import Iterable
from functools import partial
from typing import assert_never, final

import attrs

from .. import house_answers, legality, table, turn
from ..support import position
from ..support.arguments import wrong_type
from ..support.hooks import PydanticField, notebook_picture
from ..support.immutable import CopiesAsItself, convert_fields
from ..support.names import to_names
from ..table import Stacks, Tiles
from ..words.narration import events_of
from ..words.refusals import refusal, refusal_without_dice
from ..words.text_picture import text_picture
from . import events as ev
from . import throws
from .actions import Action, Bust, Ending, Keep, Roll, Steal, Take, Throw, label_in
from .dice import NO_DICE, Dice, Face, to_dice
from .errors import PickominoError
from .house_rule import HouseRule, Status
from .notes import NO_NOTES, Notes, to_notes
from .rules import Rules, preset_name, to_rules


class Phase(enum.Enum):
    """What a state is waiting for."""

    DECIDE = "decide"
    """The player rolls or ends the turn."""
    THROW = "throw"
    """The dice are rolling: chance moves."""
    KEEP = "keep"
    """A throw lies on the table: the player keeps a face, or busts."""
    OVER = "over"
    """The grill is empty."""


class _WritableState(CopiesAsItself, PydanticField):
    """A state's fields while they can still be set. `_new_state` fills them in and freezes them."""

    __slots__ = (
        "_choices",
        "_waiting_for",
        "grill",
        "kept",
        "notes",
        "player",
        "rethrown",
        "rolling",
        "rules",
        "stacks",
        "thrown",
    )

    rules: Rules
    grill: Tiles
    stacks: Stacks
    player: int
    kept: Dice
    thrown: Dice
    rolling: bool
    notes: Notes
    rethrown: int
    _choices: tuple[Action, ...]  # The legal actions, except that throws are not listed.
    _waiting_for: tuple[str, ...]  # Only a state that is shown to a house rule has this.

    def _without_choices(self, kept: Dice, rethrown: int, waiting_for: tuple[str, ...]) -> State:
        """Return a copy of this state to show to a house rule, with no throw and no legal actions.

        The copy has `kept` as its kept dice and `rethrown` re-throws used. `waiting_for` names the
        house rule methods that are being called, so that a circular call can be detected.
        """
        # It is defined here because rules are asked while a new state is still writable.
        return _new_state(self, kept, NO_DICE, False, rethrown, None, waiting_for)


@final
@attrs.frozen(kw_only=True, repr=False)
class State(_WritableState):
    """A position: all that the players can see, without the seed, the history or the names.

    Make one with :meth:`initial` or :meth:`setup`. The constructor and
    ``attrs.evolve`` check a position as :meth:`setup` does.
    """

    rules: Rules = attrs.field(converter=to_rules)
    """The rule set."""
    grill: tuple[int, ...] = attrs.field(converter=position.to_grill)
    """The face-up tiles, rising."""
    stacks: tuple[tuple[int, ...], ...] = attrs.field(converter=position.to_stacks)
    """Each seat's tiles, bottom to top."""
    player: int = attrs.field(default=0, converter=position.to_seat)
    """The seat whose turn it is."""
    kept: Dice = attrs.field(default=NO_DICE, converter=to_dice)
    """The dice set aside this turn."""
    thrown: Dice = attrs.field(default=NO_DICE, converter=to_dice)
    """The throw that awaits a :class:`Keep` or :class:`Bust`; otherwise empty."""
    rolling: bool = False
    """Whether a :class:`Roll` awaits its :class:`Throw`."""
    notes: Notes = attrs.field(default=NO_NOTES, converter=to_notes)
    """What house rules remember, by name: ``None``, booleans, integers, text or tuples of those.
    It is read-only, and carries over from turn to turn."""
    rethrown: int = attrs.field(default=0, converter=position.to_rethrown)
    """How many re-throws the player has used in this turn. Only a house rule gives any."""

    def __attrs_post_init__(self) -> None:
        convert_fields(self)
        position.check_position(self)
        object.__setattr__(self, "_choices", legality.choices(self))

    @classmethod
    def initial(cls, players: int, *, rules: Rules | str = "standard") -> State:
        """Return the start of a game for 2 to 7 players.

        >>> State.initial(3, rules="quick").stacks
        ((), (), ())
        """
        return cls.setup([()] * position.to_player_count(players), rules=rules)

    @classmethod
    def setup(
        cls,
        stacks: Iterable[Iterable[int]],
        *,
        grill: Iterable[int] | None = None,
        player: int = 0,
        kept: Dice | str | Iterable[Face | int | str] = "",
        thrown: Dice | str | Iterable[Face | int | str] = "",
        rolling: bool = False,
        rules: Rules | str = "standard",
        notes: Notes = NO_NOTES,
        rethrown: int = 0,
    ) -> State:
        """Return any position, whether or not play could reach it.

        With no ``grill``, every tile that is in no stack is face up. With one,
        the other tiles are face down.

        >>> State.setup([[], [26]], kept="WWWW33").legal_actions()
        (Roll(), Steal(tile=26), Take(tile=25))

        :raises InvalidStateError: if the position contradicts itself.
        """
        rules, held = to_rules(rules), position.to_stacks(stacks)
        return cls(
            rules=rules,
            grill=_tiles_not_in(rules, held) if grill is None else grill,
            stacks=held,
            player=player,
            kept=kept,
            thrown=thrown,
            rolling=rolling,
            notes=notes,
            rethrown=rethrown,
        )

    @property
    def phase(self) -> Phase:
        """The stage of play: a decision is due, dice are rolling, a keep is due, or it is over."""
        if self.is_terminal():
            return Phase.OVER
        if self.rolling:
            return Phase.THROW
        return Phase.KEEP if self.thrown else Phase.DECIDE

    @property
    def face_down(self) -> tuple[int, ...]:
        """The tiles that are out of the game, rising."""
        return _tiles_not_in(self.rules, (self.grill, *self.stacks))

    @property
    def dice_left(self) -> int:
        """How many dice are not kept."""
        return turn.dice_left(self.rules._answers.dice(self), self.kept)

    @property
    def rethrows_left(self) -> int:
        """How many re-throws the mover has left in this turn. Only a house rule gives any."""
        return self.rules._answers.rethrows(self) - self.rethrown

    @property
    def total(self) -> int:
        """The points of the kept dice."""
        return self.rules._answers.total(self)

    @property
    def has_worm(self) -> bool:
        """Whether a worm has been kept."""
        return self.rules._answers.has_worm(self)

    def is_terminal(self) -> bool:
        """Return whether the game is over, which it is once the grill is empty (E1).

        >>> State.setup([[21], []], grill=[]).is_terminal()
        True
        """
        return not self.grill

    def is_chance(self) -> bool:
        """Return whether the next action is a :class:`Throw`.

        >>> State.initial(2).apply(Roll()).is_chance()
        True
        """
        return self.rolling

    def scores(self) -> tuple[int, ...]:
        """Return the worms of each seat, at any time.

        >>> State.setup([[21, 29], [36]]).scores()
        (4, 4)
        """
        return self.rules._answers.scores(self)

    def winners(self) -> tuple[int, ...]:
        """Return the seats that have won. There are none until the game is over.

        >>> State.setup([[21, 29], [36]], grill=[]).winners()
        (1,)
        """
        return table.winners(self.places()) if self.is_terminal() else ()

    def places(self) -> tuple[int, ...]:
        """Return each seat's place from 1, at any time. Seats that tie share the better place.

        >>> State.setup([[21, 29], [36], [], []]).places()
        (2, 1, 3, 3)
        """
        return self.rules._answers.places(self)

    def statuses(self) -> tuple[Status, ...]:
        """Return what the house rules show to the players, from :meth:`HouseRule.status`.

        The rules come in their order. Each gives its text for the whole table first, and then
        those for the seats in order.

        >>> State.initial(2).statuses()
        ()
        """
        return self.rules._answers.statuses(self)

    def worth(self) -> tuple[float, ...]:
        """Return the value in worms of each seat's position, for hints, bots and reviews.

        It is the seat's score, plus whatever house rules add through :meth:`HouseRule.worth`.

        >>> State.setup([[21, 29], [25]]).worth()
        (4.0, 2.0)
        """
        return self.rules._answers.worth(self)

    def rules_behind_total(self) -> tuple[HouseRule, ...]:
        """Return the house rules that changed the :attr:`total` of the kept dice.

        >>> State.setup([[], []], kept="WW44").rules_behind_total()
        ()
        """
        return tuple(change.rule for change in house_answers.changes_to_the_total(self))

    def label(self, action: Action, language: str = "en") -> str:
        """Return the words for an action's button here, in one of the :data:`LANGUAGES`.

        They are those of ``action.describe``, except that a :class:`Roll` which discards a throw
        is called a re-throw. :func:`parse_move` reads every label.

        >>> State.initial(2).label(Roll(), "de")
        'Würfeln'
        """
        if not isinstance(action, Action):
            raise wrong_type("an action", "a Roll, Throw, Keep, Take, Steal or Bust", action)
        return label_in(self, action).say(language)

    def legal_actions(self) -> tuple[Action, ...]:
        """Return the actions that :meth:`apply` accepts. Only a finished game has none.

        The order is :class:`Roll`, :class:`Keep` by rising face, :class:`Steal`,
        :class:`Take` by falling tile, :class:`Bust`. Throws come in the order of their
        text and are **not** equally likely: draw one with :meth:`sample_throw`.

        >>> State.setup([[], []], kept="WW44", thrown="345W").legal_actions()
        (Keep(face=Face.THREE), Keep(face=Face.FIVE))
        """
        return throws.all_throws(self.dice_left) if self.rolling else self._choices

    def chance_outcomes(self) -> tuple[tuple[Throw, float], ...]:
        """Return each possible throw with its probability, or none unless the dice are rolling.

        >>> State.setup([[], []], kept="1234455", rolling=True).chance_outcomes()[-1]
        (Throw(dice=Dice('W')), 0.1666...)
        """
        return throws.outcomes(self.dice_left) if self.rolling else ()

    def sample_throw(self, rng: random.Random) -> Throw:
        """Draw the throw of fair dice from ``rng``.

        >>> import random
        >>> len(State.initial(2).apply(Roll()).sample_throw(random.Random()).dice)
        8

        :raises PickominoError: unless the dice are rolling.
        """
        if not self.rolling:
            raise PickominoError("cannot draw a throw: the dice have not been rolled")
        count = self.dice_left
        return throws.throw_of(throws.numbered_dice(rng.randrange(throws.SIDES**count), count))

    def apply(self, action: Action) -> State:
        """Return the state after ``action``.

        >>> State.setup([[], []], kept="WW44", thrown="445W").apply(Keep(5)).total
        23

        :raises IllegalActionError: unless the action is in :meth:`legal_actions`.
        """
        # Most actions come from `legal_actions`, and identity is far cheaper than equality.
        for choice in self._choices:
            if choice is action:
                break
        else:
            if not self._is_legal(action):
                raise refusal(self, action)
        if type(action) is Keep:
            kept = turn.after_keep(self.kept, self.thrown, action.face)
            return _new_state(self, kept, NO_DICE, False, self.rethrown)
        if type(action) is Roll:
            if self.thrown._size:
                return self._after_discarding_throw()
            return _new_state(self, self.kept, NO_DICE, True, self.rethrown)
        if type(action) is Throw:
            return _new_state(self, self.kept, action.dice, False, self.rethrown)
        return self.rules._answers.after(self, action, self._after_usual_ending(action))

    def events(self, action: Action) -> tuple[ev.Event, ...]:
        """Return the events that ``action`` would cause, in the order that they happen.

        >>> State.setup([[], [21]], kept="WWWW1").events(Steal(21))
        (Stole(player=0, tile=21, victim=1),)

        :raises IllegalActionError: unless the action is in :meth:`legal_actions`.
        """
        return events_of(self, action, self.apply(action))

    def possible_endings(self) -> tuple[Ending, ...]:
        """Return the endings that some dice lead to. Except at a turn's start, there are none.

        The bust is left out where the dice decide what it costs (V9).

        >>> State.setup([[], [24]], grill=[21, 22]).possible_endings()
        (Steal(tile=24), Take(tile=22), Take(tile=21), Bust())

        :raises PickominoError: under house rules, which may look at the dice.
        """
        legality.check_dice_may_be_optional(self.rules)
        if not legality.starts_a_turn(self):
            return ()
        return table.possible_endings(self.rules, self.grill, self.stacks, self.player)

    def end_turn(self, ending: Ending) -> State:
        """Return the state after a whole turn that is given by its ending, as on a score sheet.

        >>> State.initial(2).end_turn(Take(24)).stacks
        ((24,), ())

        :raises IllegalActionError: unless the ending is in :meth:`possible_endings`.
        :raises PickominoError: under house rules.
        """
        legality.check_dice_may_be_optional(self.rules)
        if (
            isinstance(ending, Ending)
            and legality.starts_a_turn(self)
            and table.can_end(self.rules, self.grill, self.stacks, self.player, ending)
        ):
            return self._after_usual_ending(ending)
        raise refusal_without_dice(self, ending)

    def describe(self, language: str = "en") -> str:
        """Return the position as text, as ``str`` does, in one of the :data:`LANGUAGES`.

        >>> print(State.setup([[], [24]], rules=Rules(tiles={21: 1, 24: 2})).describe("nl"))
        Rij: 21
        > Speler 1 (0 wormen): -
          Speler 2 (2 wormen): 24
        """
        return text_picture(self, to_names(None, len(self.stacks), language), language)

    def _is_legal(self, action: Action) -> bool:
        if type(action) is Throw:
            return self.rolling and action.dice._size == self.dice_left
        return action in self._choices

    def _after_discarding_throw(self) -> State:
        """Return the state after a re-throw: the throw is gone, and its dice are rolling again."""
        return _new_state(self, self.kept, NO_DICE, True, self.rethrown + 1)

    def _turn_start(self) -> State:
        """Return the same position as it was before the mover's first roll."""
        return _new_state(self, NO_DICE, NO_DICE, False, 0)

    def _with_dice(self, kept: Dice, thrown: Dice = NO_DICE, rolling: bool = False) -> State:
        """Return the same position with other dice, without checking them."""
        return _new_state(self, kept, thrown, rolling, self.rethrown)

    def _after_usual_ending(self, action: Ending) -> State:
        """Return the next turn's start after this take, steal or bust has moved the tiles.

        The action is not checked, and no house rule's `after` method is applied.
        """
        grill, stacks, player = self.grill, self.stacks, self.player
        if type(action) is Bust:
            claim = self.rules._answers.claim(self)
            grill, stacks = table.after_bust(self.rules, grill, stacks, player, claim)
        elif type(action) is Take or type(action) is Steal:
            grill, stacks = table.after_win(grill, stacks, player, action.tile)
        else:
            assert_never(action)
        return self._next_turn(grill, stacks)

    def _next_turn(self, grill: Tiles, stacks: Stacks) -> State:
        """Return the start of the next seat's turn, with these tiles."""
        player = table.next_player(stacks, self.player)
        return _new_state(self, NO_DICE, NO_DICE, False, 0, (grill, stacks, player))

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        optional = {
            "kept": self.kept,
            "thrown": self.thrown,
            "rethrown": self.rethrown,
            "notes": self.notes,
        }
        present = [f" {name}={value}" for name, value in optional.items() if value]
        return (
            f"<State {preset_name(self.rules) or 'custom'} {self.phase.name} player={self.player}"
            f"{''.join(present)} tiles_left={len(self.grill)} scores={self.scores()}>"
        )

    def _repr_svg_(self) -> str:
        return notebook_picture(self)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(State, **attrs.asdict(self, recurse=False)), ()


def _new_state(
    source: _WritableState,
    kept: Dice,
    thrown: Dice,
    rolling: bool,
    rethrown: int,
    tiles_and_mover: tuple[Tiles, Stacks, int] | None = None,
    waiting_for: tuple[str, ...] | None = None,
) -> State:
    """Return a state with these dice and all else from `source`, without checking anything.

    Every step of a game builds its state here, so a new field of `State` is copied here too.

    :param tiles_and_mover: the grill, the stacks and the player, where they differ from `source`.
    :param waiting_for: given for a state that is shown to a house rule, and has no legal actions.
    """
    # Filling in a writable object and then changing its class is several times faster than
    # getting round a frozen class's `__setattr__` once for each field.
    state = _WritableState()
    state.rules = source.rules
    state.notes = source.notes
    if tiles_and_mover is None:
        state.grill = source.grill
        state.stacks = source.stacks
        state.player = source.player
    else:
        state.grill, state.stacks, state.player = tiles_and_mover
    state.kept = kept
    state.thrown = thrown
    state.rolling = rolling
    state.rethrown = rethrown
    if waiting_for is None:
        state._choices = legality.choices(state)  # type: ignore[arg-type]
    else:
        state._waiting_for = waiting_for
    state.__class__ = State
    return state  # type: ignore[return-value]


def _tiles_not_in(rules: Rules, piles: Stacks) -> Tiles:
    """Return the rules' tiles that are in none of these piles, in rising order."""
    return tuple(sorted(set(rules.tiles).difference(*piles)))

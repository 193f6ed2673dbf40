"""Many games at once in NumPy arrays, for training at speed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from .._core.support.arguments import at_least, instance, integer_in, sequence
from .._core.support.position import to_player_count
from .._core.values.errors import PickominoError
from .._core.values.house_rule import refuse_house_rules
from .._core.values.rules import Rules, to_rules
from .._core.values.state import State
from .._extras import needs

with needs("ai"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from . import _argument_checks, _conversions
    from ._games import Games

__all__ = ["Batch"]


@final
class Batch:
    """Many games under one rule set, which are stepped together and change in place.

    Actions and observations are numbered as in :class:`~pickomino.envs.encoding.Encoding`, and a
    roll throws the dice too. Every array that a batch returns is new, and its first index is the
    game.

    >>> from pickomino.batch import Batch
    >>> batch = Batch(1000, 2, seed=1)
    >>> batch.step(batch.mask().argmax(axis=1))
    >>> len(batch.state(0).thrown), batch.observe().shape
    (8, (1000, 121))

    :param size: the number of games.
    :param seed: fixes the dice, which come from NumPy and are not those of a ``Game``.
    """

    def __init__(
        self, size: int, players: int, *, rules: Rules | str = "standard", seed: int | None = None
    ) -> None:
        size = integer_in(size, 1, _argument_checks.MAX_SIZE, "the size")
        self._rng = np.random.default_rng(None if seed is None else at_least(seed, 0, "the seed"))
        players, rules = to_player_count(players), to_rules(rules)
        refuse_house_rules(rules, "a batch", "it plays on arrays, and a house rule needs a State")
        self._games = Games(size, players, rules)

    @classmethod
    def from_states(cls, states: Iterable[State], *, seed: int | None = None) -> Batch:
        """Return a batch whose games go on from these states.

        The states must share their rules and their number of players.

        >>> from pickomino.batch import Batch
        >>> Batch.from_states([State.setup([[24], [30]])]).scores().tolist()
        [[1, 3]]

        :raises PickominoError: also if a state's dice are rolling, which a batch's never are.
        """
        given = [instance(state, State, "a state") for state in sequence(states, "the states")]
        if not given:
            raise PickominoError("a batch needs at least one state")
        players, rules = len(given[0].stacks), given[0].rules
        for game, state in enumerate(given):
            if (len(state.stacks), state.rules) != (players, rules):
                raise PickominoError(f"state {game} has other rules or players than state 0")
            if state.rolling:
                raise PickominoError(f"the dice of state {game} are rolling: apply a throw first")
        batch = cls(1, players, rules=rules, seed=seed)
        batch._games = _conversions.games_of(given)
        return batch

    def __len__(self) -> int:
        return len(self._games.done)

    @property
    def player(self) -> NDArray[np.intp]:
        """The seat to move in each game."""
        return self._games.player.astype(np.intp)

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return self._games.done.copy()

    def mask(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, indexed by game and by the action's number.

        A finished game has no legal action.

        >>> from pickomino.batch import Batch
        >>> Batch(3, 2).mask()[:, :2].tolist()
        [[True, False], [True, False], [True, False]]
        """
        return self._games.legal.copy().T

    def step(self, actions: ArrayLike) -> None:
        """Apply one action, given by its number, to each game. Finished games ignore theirs.

        >>> from pickomino.batch import Batch
        >>> Batch(2, 2).step([0, 7])
        Traceback (most recent call last):
        pickomino.IllegalActionError: game 1: cannot bust: a turn begins with a roll

        :raises IllegalActionError: for the first illegal action. No game changes then.
        """
        numbers = _argument_checks.to_actions(actions, self._games, self._games.done)
        _argument_checks.refuse_illegal(numbers, self._games)
        self._games.apply(numbers, self._rng)

    def observe(self) -> NDArray[np.float32]:
        """Return one observation for each game, as the player to move sees it.

        >>> from pickomino.batch import Batch
        >>> Batch(5, 3).observe().shape
        (5, 139)
        """
        return _conversions.observations(self._games, self._games.player)

    def scores(self) -> NDArray[np.intp]:
        """Return the worms, indexed by game and by seat.

        >>> from pickomino.batch import Batch
        >>> Batch(1, 3).scores().tolist()
        [[0, 0, 0]]
        """
        return self._games.scores().T.astype(np.intp)

    def rewards(self) -> NDArray[np.float64]:
        """Return the rewards, indexed by game and by seat.

        They are 0 until a game is over. Then a sole winner gets 1, and the rewards add up to 0.

        >>> from pickomino.batch import Batch
        >>> Batch.from_states([State.setup([[24], []], grill=[])]).rewards().tolist()
        [[1.0, -1.0]]
        """
        return _conversions.rewards(self._games)

    def reset(self, where: ArrayLike | None = None) -> None:
        """Start games afresh, with a full grill.

        >>> from pickomino.batch import Batch
        >>> batch = Batch(4, 2)
        >>> batch.reset(batch.done)

        :param where: a flag for each game, or the games' numbers; by default, all.
        """
        games = (
            np.arange(len(self)) if where is None else _argument_checks.to_indices(where, len(self))
        )
        if len(games):
            self._games.restart(games)

    def state(self, i: int) -> State:
        """Return the position of game ``i`` as a :class:`~pickomino.State`.

        >>> from pickomino.batch import Batch
        >>> Batch(4, 2).state(3) == State.initial(2)
        True
        """
        return _conversions.state_of(self._games, integer_in(i, 0, len(self) - 1, "a game"))

    def __repr__(self) -> str:
        return f"<Batch size={len(self)} players={self._games.players} done={self.done.sum()}>"

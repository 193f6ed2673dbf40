"""An OpenSpiel game. Importing this module registers ``python_pickomino``."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .._core.support.arguments import integer_in
from .._core.table import MAX_PLAYERS, MIN_PLAYERS
from .._core.values import throws
from .._core.values.actions import Action, Ending, Throw
from .._core.values.dice import Face
from .._core.values.errors import PickominoError
from .._core.values.rules import PRESETS
from .._core.values.state import State
from .._extras import needs
from ._episodes import MAX_TURNS, rewards

with needs("openspiel"):
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

    from ._fast_encoding import ActionNumbering
    from .encoding import Encoding

__all__ = ["GAME_NAME"]

GAME_NAME = "python_pickomino"

_DEFAULTS = {"players": 2, "rules": "standard", "horizon": MAX_TURNS}
_LONGEST_TURN = 2 * len(Face) + 1  # A roll and a keep for each face, and the ending.
_LONGEST_HORIZON = 10**7  # OpenSpiel counts moves in 32 bits.
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

_TYPE = pyspiel.GameType(
    short_name=GAME_NAME,
    long_name="Python Pickomino",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


def _number_throws() -> tuple[list[Throw], dict[int, list[tuple[int, float]]]]:
    """Return all throws in the order of their numbers, and the outcomes for each count of dice.

    An outcome is a throw's number and its chance. The likeliest come first, so that a sampler which
    walks the list stops early.
    """
    numbered: list[Throw] = []
    outcomes = {}
    for count in range(1, max(rules.dice for rules in PRESETS.values()) + 1):
        ranked = sorted(throws.outcomes(count), key=lambda outcome: -outcome[1])
        outcomes[count] = list(enumerate([chance for _, chance in ranked], len(numbered)))
        numbered += [throw for throw, _ in ranked]
    return numbered, outcomes


_THROWS, _OUTCOMES = _number_throws()


@lru_cache(maxsize=len(PRESETS) * MAX_PLAYERS)
def _encoding_and_start(players: int, preset: str) -> tuple[Encoding, State]:
    """Return the encoding and the opening position for that many players under a preset."""
    return Encoding(players, preset), State.initial(players, rules=preset)


class _Game(pyspiel.Game):  # type: ignore[misc]
    """Pickomino as an OpenSpiel game, with the parameters "players", "rules" and "horizon"."""

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given: dict[str, Any] = _DEFAULTS | dict(params or {})
        self.encoding, self.start = _encoding_and_start(given["players"], given["rules"])
        self.numbering = ActionNumbering(self.encoding.rules)
        self.horizon = integer_in(given["horizon"], 1, _LONGEST_HORIZON, "the horizon")
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.actions),
            max_chance_outcomes=len(_THROWS),
            num_players=self.encoding.players,
            min_utility=-1 / (self.encoding.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.horizon * _LONGEST_TURN,
        )
        super().__init__(_TYPE, info, given)

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> object:
        """Return an object that turns a state into OpenSpiel's observation tensor or string.

        It shows the present position if `iig_obs_type` is None, or asks for public information
        without perfect recall. For other types it is OpenSpiel's own observer. `params` must be
        empty.
        """
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return _Observer(self.encoding, params)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[object, ...]:
        return _Game, (self.get_parameters(),)


class _State(pyspiel.State):  # type: ignore[misc]
    """An OpenSpiel state that wraps one of our states and counts the turns up to the horizon."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.state = game.start
        self._numbering, self._turns_left, self._player = game.numbering, game.horizon, 0

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def is_chance_node(self) -> bool:
        return self._player == _CHANCE

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each possible throw's number and chance, if the dice are rolling."""
        return _OUTCOMES[self.state.dice_left].copy() if self._player == _CHANCE else []

    def returns(self) -> list[float]:
        """Return each seat's reward, which is 0 until the game is over."""
        return rewards(self.state)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._numbering.legal(self.state))

    def _apply_action(self, number: int) -> None:
        """Apply the action or throw with that number to `self.state`, and set who acts next."""
        if not self._turns_left:
            raise PickominoError("the game has ended at its horizon")
        self.state = state = self.state.apply(action := self._decoded(self._player, number))
        self._turns_left -= isinstance(action, Ending)
        if state.rolling:
            self._player = _CHANCE
        else:
            self._player = (
                _TERMINAL if state.is_terminal() or not self._turns_left else state.player
            )

    def _action_to_string(self, player: int, number: int) -> str:
        return str(self._decoded(player, number))

    def _decoded(self, player: int, number: int) -> Action:
        """Return the throw with that number if `player` is chance, and otherwise the action."""
        if player == _CHANCE:
            return _THROWS[integer_in(number, 0, len(_THROWS) - 1, "a chance outcome")]
        return self._numbering.action(number)

    def __str__(self) -> str:
        return f"{self.state}\nTurns left: {self._turns_left}"


class _Observer:
    """Gives OpenSpiel a position as an observation tensor and as text."""

    def __init__(self, encoding: Encoding, params: object) -> None:
        if params:
            raise PickominoError("the observation has no parameters")
        self._encoding = encoding
        self.tensor = np.zeros(encoding.size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        """Fill `self.tensor` with the state as that player sees it."""
        self.tensor[:] = self._encoding.observe(state.state, player)

    def string_from(self, state: _State, player: int) -> str:
        return str(state)


pyspiel.register_game(_TYPE, _Game)

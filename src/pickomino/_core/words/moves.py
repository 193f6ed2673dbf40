"""Reading a move from people's own words."""

from __future__ import annotations

from collections.abc import Sequence

from ..support.arguments import instance, shown, wrong_type
from ..values.actions import (
    BUST,
    KEEPS,
    ROLL,
    Action,
    Bust,
    Ending,
    Keep,
    Roll,
    Steal,
    Take,
    Throw,
    label_in,
)
from ..values.dice import Dice, to_face
from ..values.errors import ParseError
from ..values.game import Game
from ..values.state import State
from .counted_keeps import read_counted_keep
from .language import Counted, Phrase
from .refusals import refusal_to_keep_some
from .vocabulary import Said, mistyped_verb, what_is_said

_ACTION_TYPES = {"roll": Roll, "keep": Keep, "take": Take, "steal": Steal, "bust": Bust}
_WITHOUT_A_VALUE: dict[str, Action] = {"roll": ROLL, "bust": BUST}


def parse_move(game: Game | State, text: str) -> Action:
    """Return the legal action that a person means, in any of the :data:`LANGUAGES`.

    It reads an action's text, a view's labels, the sentences of events, and short cuts: a face, a
    tile, ``worm``, ``stop``, a verb or its first letters, or nothing at all for the only move.

    >>> state = State.setup([[], [26]], kept="WWWW33")
    >>> parse_move(state, "25"), parse_move(state, "26 stibitzen"), parse_move(state, "r")
    (Take(tile=25), Steal(tile=26), Roll())

    :raises IllegalActionError: if the words name an action that is not legal, or keep only some
        of the dice of a face, as "keep one 5" does when two were thrown.
    :raises ParseError: if they name none, or fit several. It lists the choices.
    """
    if not isinstance(game, Game | State):
        raise wrong_type("the game", "a Game or a State", game)
    state, names = (game.state, game.names) if isinstance(game, Game) else (game, ())
    typed = instance(text, str, "the move").strip()
    said, count = _words_and_count(typed, state, names)
    if said and (action := action_named(said, state, names)):
        if state.is_chance() or action not in game.legal_actions():
            game.apply(action)  # This raises the error that says why it is illegal.
        if (
            isinstance(action, Keep)
            and count is not None
            and count != state.thrown.count(action.face)
        ):
            raise refusal_to_keep_some(state, action, count)
        return action
    fitting = [each for each in game.legal_actions() if _could_mean(typed, said, each)]
    if len(fitting) != 1:
        raise ParseError(_what_to_type_instead(game, typed, fitting))
    return fitting[0]


def _words_and_count(
    typed: str, state: State, names: tuple[str, ...]
) -> tuple[Said | None, int | None]:
    """Parse a typed move, and return its verb, value and players, with a number of dice to keep.

    The first is None if the text is not understood. The number is None unless the text gives one,
    as "keep two 5s" and "keep 55" do. `names` are the players' names.
    """
    said = what_is_said(typed, names)
    counted = read_counted_keep(typed, names)
    if counted and (said is None or counted.how_many is not None) and not state.rolling:
        return counted
    if (
        said
        and _are_faces(said.value)
        and (said.verb or _implied_verb(said.value, state)) == "keep"
    ):
        dice = Dice(said.value)
        if len(dice) > 1 and len(set(dice)) == 1:  # As in "keep 55".
            return said._replace(verb="keep", value=said.value[0]), len(dice)
    return said, None


def action_named(said: Said, state: State, names: Sequence[str]) -> Action | None:
    """Return the action, legal or not, that a parsed move spells out, or None if it is incomplete.

    `said` holds the verb, the tile or dice, and any players that were typed. Raise a `ParseError`
    if it names the wrong player as the mover or as the victim.
    """
    if said.mover is not None and said.mover != names[state.player]:
        raise ParseError(out_of_turn(names[state.player], said.mover))
    verb, value = said.verb, said.value
    if not value:
        return _WITHOUT_A_VALUE.get(verb)
    verb = verb or _implied_verb(value, state)
    if verb in ("take", "steal") and _is_tile_number(value):
        return (
            Take(int(value)) if verb == "take" else _checked_steal(int(value), said, state, names)
        )
    if verb == "keep" and _are_faces(value):
        return parse_keep(value, state.thrown)
    return Throw(value) if verb == "roll" and _are_faces(value) else None


def parse_keep(text: str, thrown: Dice) -> Keep:
    """Return the `Keep` that text such as "5" or "555" stands for.

    Raise a `ParseError` unless it writes one face once, or once for each thrown die that shows it.
    """
    keep = KEEPS[to_face(text[0])]
    if len(text) > 1 and Dice(text) != Dice([keep.face] * thrown.count(keep.face)):
        raise ParseError(
            Phrase(
                "{dice} is not all the dice of one face: write the face kept once", dice=shown(text)
            )
        )
    return keep


def out_of_turn(mover: str, name: str) -> Phrase:
    """Return the sentence that it is `mover`'s turn, and not that of `name`."""
    return Phrase("it is the turn of {mover}, not {name}", mover=shown(mover), name=shown(name))


def _implied_verb(value: str, state: State) -> str:
    """Guess the verb for a move that was typed as only a tile or dice, such as "24" or "5".

    Return "roll", "keep", "take" or "steal" to suit the state, or "" if none fits.
    """
    is_tile = _is_tile_number(value) and int(value) in state.rules.tiles
    if state.rolling:
        return "roll"
    if _are_faces(value) and len(set(Dice(value))) == 1 and (state.thrown or not is_tile):
        return "keep"
    if not is_tile:
        return ""
    rivals = [stack for seat, stack in enumerate(state.stacks) if seat != state.player]
    return "steal" if any(int(value) in stack for stack in rivals) else "take"


def _checked_steal(tile: int, said: Said, state: State, names: Sequence[str]) -> Steal:
    """Return `Steal(tile)`, or raise a `ParseError` if `said.victim` is not who holds the tile."""
    for seat, stack in enumerate(state.stacks):
        if said.victim is not None and tile in stack and names[seat] != said.victim:
            holder, name = shown(names[seat]), shown(said.victim)
            raise ParseError(
                Phrase("{holder} holds {tile}, not {name}", holder=holder, tile=tile, name=name)
            )
    return Steal(tile)


def _could_mean(typed: str, said: Said | None, action: Action) -> bool:
    """Return whether an incomplete move, such as a bare verb or its first letters, fits the action.

    `typed` is the raw text. `said` is its parsed form, or None if it could not be parsed.
    """
    if isinstance(action, Throw):
        return False
    if any(
        isinstance(action, _ACTION_TYPES[verb])
        for verb in _ACTION_TYPES
        if verb.startswith(typed.lower())
    ):
        return True
    if said is None or said.value or said.victim is not None:
        return False
    return isinstance(action, Ending if said.verb == "stop" else _ACTION_TYPES.get(said.verb, ()))


def _what_to_type_instead(game: Game | State, typed: str, fitting: Sequence[Action]) -> Phrase:
    """Return the error sentence for typed text that is not exactly one move.

    It lists `fitting`, the actions that the text could mean, or all legal actions if there are
    none. It says instead that the game is over, or asks for the thrown dice, where that applies.
    """
    state = game.state if isinstance(game, Game) else game
    if game.is_terminal():
        return Phrase("the game is over")
    if game.is_chance():
        return Counted(
            "type the {count} die that was thrown",
            "type the {count} dice that were thrown",
            count=state.dice_left,
        )
    if fitting:
        return Phrase(
            "choose one of: {choices}", choices=[label_in(state, each) for each in fitting]
        )
    fault = Phrase(
        "{text} is not a move here: choose one of {choices}",
        text=shown(typed),
        choices=[label_in(state, each) for each in game.legal_actions()],
    )
    if meant := mistyped_verb(typed):
        fault = Phrase(
            "{cause}; {more}", cause=fault, more=Phrase("did you mean {word}?", word=repr(meant))
        )
    return fault


def _is_tile_number(value: str) -> bool:
    return value.isdigit() and len(value) <= 3 and int(value) > 0


def _are_faces(value: str) -> bool:
    """Return whether the text holds only the symbols of dice and spaces."""
    return not value.strip("123456w ")

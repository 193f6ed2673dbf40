"""Reading one step of a turn, such as `112335WW W` or `take 24`, as actions."""

from __future__ import annotations

import re
from functools import lru_cache

from ..._core.legality import starts_a_turn
from ..._core.support.arguments import shown
from ..._core.support.internal import dice_from_tally, tally_of
from ..._core.values.actions import (
    BUST,
    KEEPS,
    ROLL,
    Action,
    Bust,
    Steal,
    Take,
    Throw,
    parse_action,
)
from ..._core.values.dice import Dice, to_face
from ..._core.values.errors import ParseError, PickominoError
from ..._core.values.game import Game
from ..._core.values.state import State
from ..._core.words.language import Phrase
from ..._core.words.moves import action_named, parse_keep
from ..._core.words.vocabulary import Said, mistyped_verb, what_is_said
from .._limits import MAX_STEP_LENGTH
from .._text.turns import VERBS

ENDINGS = {Take, Steal, Bust}
_WRITTEN_STEP = re.compile(r" ?([1-5W]{1,12}) ([1-5W]|bust)| ?(take \d\d?|steal \d\d?|bust)")
_NUMBER = re.compile(r"[0-9]{1,2}\.?")
# Dice, with English verbs among them. Any other step is a sentence.
_IN_THE_GRAMMAR = re.compile(
    r"(?i)(?:(?:roll|throw)\s++)?(?:[0-9w]++\s*+)++(?:(?:keeps?|kept)\s++[0-9w]++|bust(?:s|ed)?)?\.?"
)


def actions_of(step: str, game: Game, rolled: bool) -> tuple[Action, ...]:
    """Return the actions that one typed step stands for in this game, without applying them.

    `rolled` says that the step before was a roll, which this step's dice may be the throw of.
    """
    state = game.state
    if len(step) > MAX_STEP_LENGTH and len(step := " ".join(step.split())) > MAX_STEP_LENGTH:
        raise ParseError(Phrase("the step is over {most} characters long", most=MAX_STEP_LENGTH))
    if (
        _NUMBER.fullmatch(step)
        and not state.thrown
        and (tile := _ending_for_bare_number(step, state))
    ):
        return (tile,)
    if not _IN_THE_GRAMMAR.fullmatch(step):
        said = what_is_said(step, game.names)
        action = said and (said.verb or said.mover) and action_named(said, state, game.names)
        if action and type(action) is not Throw:
            return (action,)
        if not said and (meant := mistyped_verb(step)) and meant not in VERBS:
            hint = Phrase("did you mean {word}?", word=repr(meant))
            raise ParseError(Phrase("{text} is not an action: {hint}", text=shown(step), hint=hint))
    if state.thrown and _is_dice(step) and len(set(Dice(step))) == 1:
        return (parse_keep(step, state.thrown),)
    if state.thrown and not (rolled or ROLL in state.legal_actions()):
        return _parse_in_grammar(step, 0)  # Any throw is illegal here, and the rules will say why.
    actions = _parse_in_grammar(step, state.dice_left)
    return actions[1:] if rolled and len(actions) > 1 else actions


def after_written_turn(game: Game, steps: str) -> Game | None:
    """Return the game after a whole, legal turn in the saved form, like "112335WW W, ..., take 23".

    Return `None` for any other text, which must then be read step by step. This is only a short
    cut.
    """
    is_seeded, has_ended = game.seed is not None, False
    try:
        for throw, answer, is_an_ending in map(_parse_written_step, steps.split(",")):
            if has_ended:
                return None
            if throw and is_seeded:
                game = game.apply(ROLL)
                if (thrown := game.state.thrown) is not throw.dice and thrown != throw.dice:
                    return None
            elif throw:
                game = game.apply(ROLL).apply(throw)
            game, has_ended = game.apply(answer), is_an_ending
    except PickominoError:
        return None
    return game if has_ended else None


@lru_cache(maxsize=2**15)
def _parse_written_step(step: str) -> tuple[Throw | None, Action, bool]:
    """Return a step's throw or `None`, the action after it, and whether that ends the turn.

    Raise `ParseError` unless the step is in the exact saved form, like "112335WW W" or "take 23".
    """
    if not (written := _WRITTEN_STEP.fullmatch(step)):
        raise ParseError
    dice, answer, ending = written.groups()
    if ending:
        return None, parse_action(ending), True
    # The same object as a seed's dice, which is quick to compare.
    throw = Throw(dice_from_tally(tally_of(Dice(dice))))
    return throw, BUST if answer == "bust" else KEEPS[to_face(answer)], answer == "bust"


def _ending_for_bare_number(step: str, state: State) -> Action | None:
    """Return the take or steal that a number alone means, or `None` if it may be dice.

    A number is a tile only where it is the whole turn, and cannot be all the dice.
    """
    tile, dice_left = step.removesuffix("."), state.dice_left
    if len(tile) == dice_left and not tile.strip("123456"):
        return None
    if int(tile) in state.rules.tiles and starts_a_turn(state):
        return action_named(Said("", tile), state, ())
    if len(tile) == 2 and int(tile) in state.rules.tiles:
        cause = Phrase(
            "write 'take {tile}' or 'steal {tile}' for a tile, or all {count} dice",
            tile=tile,
            count=dice_left,
        )
        raise ParseError(cause)
    if len(tile) == 2 and starts_a_turn(state):
        cause = Phrase(
            "there is no tile {tile}; final scores go on one line, as in 'scores: Ann 4, Bob 3'",
            tile=tile,
        )
        raise ParseError(cause)
    return None


def _words_of(step: str) -> list[str]:
    """Return the step's words in lower case, without a final full stop."""
    return step.lower().removesuffix(".").split()


@lru_cache(maxsize=2**15)
def _parse_in_grammar(step: str, dice_left: int) -> tuple[Action, ...]:
    """Return the actions of a step that has only dice and English verbs, given the dice left."""
    match [VERBS.get(word, word) for word in _words_of(step)]:
        case ["roll" | "throw", first, *rest] if _is_dice(first):
            return _parse_throw_and_answer([first, *rest], dice_left)
        case [first, *rest] if _is_dice(first[0]):
            return _parse_throw_and_answer([first, *rest], dice_left)
        case other:
            return (parse_action(" ".join(other)),)


def _parse_throw_and_answer(words: list[str], dice_left: int) -> tuple[Action, ...]:
    """Return the roll and the throw in these words, and the keep or bust after it, if any.

    Where spaces fall among dice, the number left to roll tells whether the last group is the face
    kept.
    """
    match words:
        case [*groups, "bust"]:
            return ROLL, _parse_throw(groups, dice_left), BUST
        case [*groups, "keep", kept]:
            pass
        case [*groups, kept] if groups and len("".join(groups)) == dice_left:
            pass
        case [group, kept] if len(group) > len(kept) == 1:
            groups = [group]  # A miscounted throw and its face, not a throw with a gap.
        case _:
            return ROLL, _parse_throw(words, dice_left)
    throw = _parse_throw(groups, dice_left)
    return ROLL, throw, parse_keep(kept, throw.dice)


def _parse_throw(groups: list[str], dice_left: int) -> Throw:
    """Join groups of dice into one throw, which must have `dice_left` dice unless that is 0."""
    for group in groups:
        if group in VERBS:
            raise ParseError(Phrase("a comma must come before {word}", word=repr(group)))
    throw = Throw("".join(groups))
    if dice_left and len(throw.dice) != dice_left:
        given = len(throw.dice)
        cause = Phrase(
            "the throw {dice} has {given} dice, but {count} are left to roll",
            dice=shown(str(throw.dice)),
            given=given,
            count=dice_left,
        )
        if given == 1:
            cause = Phrase("{cause}; write a throw's dice together, without commas", cause=cause)
        raise ParseError(cause)
    return throw


def _is_dice(word: str) -> bool:
    """Return whether a word has only digits and `W`."""
    return not word.strip("0123456789wW")

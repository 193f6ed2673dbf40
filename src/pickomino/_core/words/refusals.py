"""Saying why an action is illegal. It is `legality.py` that decides whether it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias, assert_never

from .. import house_answers, legality, table
from ..support.arguments import wrong_type
from ..support.immutable import FrozenMap
from ..values.actions import BUST, Action, Bust, Ending, Keep, Roll, Steal, Take, Throw
from ..values.errors import IllegalActionError, Reason
from ..values.house_rule import HouseRule, one_line_text
from .language import Counted, Phrase, quoting

if TYPE_CHECKING:
    from ..values.state import State

# A reason code, the id of the rule, and the cause in a player's words.
_Cause: TypeAlias = tuple[Reason, str | None, Phrase]


def refusal(state: State, action: object, *, seeded: bool = False) -> Exception:
    """Return the error to raise for an action that is not legal in this state.

    `seeded` says that the game throws its own dice.
    """
    if not isinstance(action, Action):
        return wrong_type("an action", "a Roll, Throw, Keep, Take, Steal or Bust", action)
    return _illegal_action_error(state, action, _why_not(state, action, seeded))


def refusal_without_dice(state: State, action: object) -> Exception:
    """Return the error to raise when a take, steal or bust cannot be entered without its dice.

    It says why a whole turn from this state cannot be given by that action alone, as on a score
    sheet.
    """
    if not isinstance(action, Ending):
        return wrong_type("an ending", "a Take, Steal or Bust", action)
    if state.is_terminal():
        return refusal(state, action)
    if not legality.starts_a_turn(state):
        cause = Phrase("the turn has begun, so its dice decide how it ends")
        return _illegal_action_error(state, action, ("dice_needed", "T1", cause))
    if isinstance(action, Bust):
        cause = Phrase("under these rules its cost depends on the dice, so give them")
        return _illegal_action_error(state, action, ("dice_needed", "V9", cause))
    # No total wins the tile, and the nearest one shows best why not.
    total = min(table.claims(state.rules), key=lambda claim: abs(claim - action.tile))
    return _illegal_action_error(state, action, _why_not_end(state, action, total))


def refusal_to_keep_some(state: State, keep: Keep, count: int) -> IllegalActionError:
    """Return the error for keeping `count` dice of a face, when the throw shows another number."""
    face, thrown = str(keep.face), state.thrown.count(keep.face)
    sentence = Counted(
        "cannot keep {given} die showing {face}: the throw has {count}, and all must be kept",
        "cannot keep {given} dice showing {face}: the throw has {count}, and all must be kept",
        given=count,
        face=face,
        count=thrown,
    )
    error = IllegalActionError(sentence.say(), keep, "must_keep_all")
    error.rule, error._sentence = "T2", sentence
    error.details = FrozenMap({"face": face, "count": thrown, "given": count})
    return error


def _illegal_action_error(state: State, action: Action, cause: _Cause) -> IllegalActionError:
    """Return an `IllegalActionError` that reads like "cannot take 24: no worm has been kept".

    `cause` holds the reason's code, the id of the rule that forbids the action, and the words after
    the colon. If that rule is a house rule, its text is quoted too.
    """
    reason, rule, words = cause
    texts = {each.name: one_line_text(each) for each in state.rules.house_rules}
    sentence = quoting(_cannot_sentence(action, words), texts.get(str(rule)))
    error = IllegalActionError(sentence.say(), action, reason)
    error.rule, error._sentence = rule, sentence
    error.details = FrozenMap(words.values)  # type: ignore[arg-type]
    return error


def describe_without_quote(error: IllegalActionError, language: str) -> str:
    """Return the refusal's sentence, without the text of the house rule that it may quote."""
    if error.reason == "house_rule":
        return _cannot_sentence(error.action, _house_rule_forbids(error.rule)).say(language)
    return error.describe(language)


def _cannot_sentence(action: Action, cause: Phrase) -> Phrase:
    """Return a sentence such as "cannot take 24: no worm has been kept"."""
    match action:
        case Roll():
            return Phrase("cannot roll: {cause}", cause=cause)
        case Throw(dice):
            return Phrase("cannot throw {dice}: {cause}", dice=dice, cause=cause)
        case Keep(face):
            return Phrase("cannot keep {face}: {cause}", face=face, cause=cause)
        case Take(tile):
            return Phrase("cannot take {tile}: {cause}", tile=tile, cause=cause)
        case Steal(tile):
            return Phrase("cannot steal {tile}: {cause}", tile=tile, cause=cause)
        case Bust():
            return Phrase("cannot bust: {cause}", cause=cause)
        case _:
            assert_never(action)


def _why_not(state: State, action: Action, seeded: bool) -> _Cause:
    """Return why an illegal action is refused, as a reason's code, a rule's id and a phrase.

    Of several causes, the first in the manual's order is given. `seeded` says that the game throws
    its own dice.
    """
    if state.is_terminal():
        return "game_over", "E1", Phrase("the game is over")
    if isinstance(action, Throw):
        return _why_not_throw(state, action, seeded)
    if state.rolling:
        return "throw_pending", "T1", Phrase("the dice are rolling, so their throw comes first")
    if state.thrown:
        return _why_not_after_throw(state, action)
    if isinstance(action, Keep):
        return "nothing_thrown", "T2", Phrase("no throw lies on the table")
    if not state.kept:
        return "must_roll", "T1", Phrase("a turn begins with a roll")
    if isinstance(action, Roll):
        if state.dice_left:
            return "all_faces_kept", "T5", Phrase("all six faces have been kept")
        return "no_dice_left", "T5", Phrase("no dice are left")
    if removed := _removed_by_a_house_rule(state, action):
        return removed
    if not state.has_worm:
        return "no_worm", "C1", Phrase("no worm has been kept")
    return _why_not_end(state, action, state.total)


def _why_not_throw(state: State, action: Throw, seeded: bool) -> _Cause:
    """Return why these dice cannot be entered now, as a reason's code, a rule's id and a phrase.

    `seeded` says that the game throws its own dice.
    """
    if seeded:
        cause = Phrase("this game throws its own dice; real ones need manual_dice=True")
        return "seeded_dice", None, cause
    if not state.rolling:
        return "not_rolling", "T1", Phrase("the dice have not been rolled")
    cause = Counted(
        "the roll is of {dice_left} die, not {given}",
        "the roll is of {dice_left} dice, not {given}",
        dice_left=state.dice_left,
        given=len(action.dice),
    )
    return "wrong_dice_count", "T1", cause


def _why_not_after_throw(state: State, action: Action) -> _Cause:
    """Return the code, rule id and phrase for an illegal action while a throw lies on the table."""
    thrown = str(state.thrown)
    if isinstance(action, Keep):
        face = str(action.face)
        if face in state.kept:
            cause = Phrase("{face} has been kept already this turn", face=face)
            return "face_already_kept", "T2", cause
        cause = Phrase("the throw {thrown} shows no {face}", thrown=thrown, face=face)
        return "face_not_thrown", "T2", cause
    if BUST in state.legal_actions():
        cause = Phrase("the throw {thrown} shows only kept faces, so it is a bust", thrown=thrown)
        return "dead_throw", "T3", cause
    cause = Phrase("a face of the throw {thrown} must be kept first", thrown=thrown)
    return "must_keep", "T2", cause


def _why_not_end(state: State, action: Ending, total: int) -> _Cause:
    """Return why a player who has a worm and this total cannot end the turn in this way."""
    if isinstance(action, Steal):
        return _why_not_steal(state, action.tile, total)
    endings = house_answers.allowed_endings(state, total)
    if isinstance(endings[-1], Steal):
        cause = Phrase("these rules make you steal {instead}", instead=total)
        return _removed_by_a_house_rule(state, endings[-1]) or ("steal_forced", "V4", cause)
    if isinstance(action, Take):
        return _why_not_take(state, action, total, endings)
    if isinstance(action, Bust):
        best = _best_take(endings)
        cause = Phrase("{instead} can be taken from the grill", instead=best.tile)
        return _removed_by_a_house_rule(state, best) or ("tile_available", "C6", cause)
    assert_never(action)


def _why_not_take(state: State, take: Take, total: int, endings: tuple[Ending, ...]) -> _Cause:
    """Return why this total cannot take the tile. `endings` are those that the total does allow."""
    tile, rule = take.tile, table.rule_for_taking(state.rules)
    if Steal(tile) in (state.legal_actions() if state.kept else endings):
        cause = Phrase("{tile} is in another player's stack, so steal it instead", tile=tile)
        return "not_on_grill", rule, cause
    if tile in state.stacks[state.player]:
        return "not_on_grill", rule, Phrase("{tile} is your own tile", tile=tile)
    if tile not in state.grill:
        return "not_on_grill", rule, Phrase("{tile} is not face up on the grill", tile=tile)
    if tile > total:
        return "total_too_low", rule, Phrase("the total is only {total}", total=total)
    if forbidden := _forbidden_by(house_answers.rule_forbidding(state, take)):
        return forbidden
    if state.rules.take == "exact":
        cause = Phrase(
            "these rules need exactly {tile}, and the total is {total}", tile=tile, total=total
        )
        return "total_not_exact", rule, cause
    best = _best_take(endings)
    cause = Phrase("a total of {total} takes {instead}", total=total, instead=best.tile)
    return _removed_by_a_house_rule(state, best) or ("higher_tile_available", rule, cause)


def _why_not_steal(state: State, tile: int, total: int) -> _Cause:
    """Return why this total cannot steal the tile."""
    if state.rules.steal == "never":
        return "stealing_off", "V4", Phrase("these rules allow no stealing")
    if tile in state.stacks[state.player]:
        return "own_tile", "C3", Phrase("{tile} is your own tile", tile=tile)
    if table.holder(state.stacks, tile) is None:
        return "tile_not_held", "C3", Phrase("no player holds {tile}", tile=tile)
    if tile != total:
        cause = Phrase(
            "a steal needs exactly {tile}, and the total is {total}", tile=tile, total=total
        )
        return "total_not_exact", "C3", cause
    covered = Phrase("{tile} is covered by another tile", tile=tile)
    return _forbidden_by(house_answers.rule_forbidding(state, Steal(tile))) or (
        "tile_covered",
        "C3",
        covered,
    )


def _removed_by_a_house_rule(state: State, ending: Ending) -> _Cause | None:
    """Return a cause that names the house rule whose `endings` removed the ending, or None.

    This is also asked about an ending that a refusal would recommend, which must be legal.
    """
    if ending in state.legal_actions():
        return None
    return _forbidden_by(house_answers.rule_adding_or_removing(state, ending))


def _forbidden_by(rule: HouseRule | None) -> _Cause | None:
    """Return a refusal's code, rule name and phrase to blame this house rule, or None for None."""
    if rule is None:
        return None
    return "house_rule", rule.name, _house_rule_forbids(rule.name)


def _house_rule_forbids(name: str | None) -> Phrase:
    return Phrase("the house rule {rule} forbids it", rule=name)


def _best_take(endings: tuple[Ending, ...]) -> Take:
    """Return the first `Take` among the endings, which is that of the highest tile."""
    return next(ending for ending in endings if isinstance(ending, Take))

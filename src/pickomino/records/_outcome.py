"""The sentences that say how a game ended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._core import house_answers
from .._core.usual_answers import USUAL_ANSWERS
from .._core.values.events import GameOver
from .._core.values.house_rule import HouseRule, one_line_text
from .._core.values.state import State
from .._core.words.language import Counted, Phrase, listed, to_language, worms
from ._result import Result

if TYPE_CHECKING:
    from ._record import Record


def describe_outcome(record: Record, language: str) -> tuple[str, ...]:
    """Return a sentence for each seat that left the game early, and then one on who won."""
    language, names, result = to_language(language), record.game.names, record.result
    if result is None:
        return ()
    departures = [Phrase("{name} did not finish", name=names[seat]) for seat in record.forfeited]
    if record.resigned is not None:
        # Not "resigned": a room also ends a game in this way when its last person walks away.
        departures.append(Phrase("{name} gave up", name=names[record.resigned]))
    return (*(each.say(language) for each in departures), _describe_win(record, result, language))


def _describe_win(record: Record, result: Result, language: str) -> str:
    """Return the sentence that names the winners and the reason why they won."""
    names, scores, winners = record.game.names, result.scores, result.winners()
    gone = {*record.forfeited, record.resigned}
    # Only those who stayed can win, so only their worms can tie or need a house rule to part them.
    stayed = [seat for seat in range(len(names)) if seat not in gone]
    who, score = listed([names[seat] for seat in winners]), scores[winners[0]]
    if not stayed:
        return Phrase("{name} wins by staying the longest", name=who).say(language)
    if len(stayed) == 1 and not _won_on_worms_anyway(record, result):
        return Phrase("{name} wins as the last player in the game", name=who).say(language)
    rule = None
    if record.noted_scores is None:
        rule = _rule_that_chose_the_winners(record.game.state, stayed)
    elif any(scores[seat] != max(scores[other] for other in stayed) for seat in winners):
        # Noted places do not say which house rule put these players first.
        return Counted(
            "{names} wins by the house rules",
            "{names} win by the house rules",
            count=len(winners),
            names=who,
        ).say(language)
    elif len(winners) == 1 and sum(scores[seat] == score for seat in stayed) > 1:
        # Nor do they say what broke a tie.
        sentence = Phrase("{name} wins with {worms}, on a tie-break", name=who, worms=worms(score))
        return sentence.say(language)
    among_those_who_stayed = GameOver(
        scores=tuple(scores[seat] for seat in stayed),
        winners=tuple(map(stayed.index, winners)),
        rule=rule.name if rule else None,
        sentence=one_line_text(rule) if rule else None,
    )
    return among_those_who_stayed.describe([names[seat] for seat in stayed], language)


def _won_on_worms_anyway(record: Record, result: Result) -> bool:
    """Return whether the winner stayed to the very end, and would have won against everyone."""
    winner, state = result.winners()[0], record.game.state
    others = [score for seat, score in enumerate(result.scores) if seat != winner]
    if result.scores[winner] <= max(others):
        return False
    return record.noted_scores is not None or state.winners() == (winner,)


def _rule_that_chose_the_winners(state: State, seats: Sequence[int]) -> HouseRule | None:
    """Return the last house rule that changed who is first among these seats, if any did."""

    def first(places: Sequence[int]) -> list[int]:
        """Return the best placed of the seats being compared. `places` is indexed by seat."""
        best = min(places[seat] for seat in seats)
        return [seat for seat in seats if places[seat] == best]

    deciding = None
    for change in house_answers.changes("places", state, USUAL_ANSWERS.places(state)):
        if first(change.answer) != first(change.usual):
            deciding = change.rule
    return deciding

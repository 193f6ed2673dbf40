"""Rulings on disputed moves, with the rules that decide them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, final

import attrs

from .._core.legality import starts_a_turn
from .._core.support.arguments import wrong_type
from .._core.support.hooks import notebook_picture
from .._core.support.names import to_names
from .._core.values.actions import Action, Bust
from .._core.values.errors import IllegalActionError, InvalidStateError, Reason
from .._core.values.game import Game
from .._core.values.rules import Rules
from .._core.values.state import State
from .._core.words.language import Phrase
from .._core.words.moves import parse_move
from .._core.words.refusals import describe_without_quote
from ..events import Event, GameOver, Ruled
from ..records import Record, dumps_state
from ._grounds import grounds_for_allowing, grounds_for_refusing, grounds_for_the_cost
from ._other_rules import game_under, presets_like, single_changes
from ._rule_book import rule_book, wording
from ._without_dice import BustCost, cost_of_a_bust, state_with_total

__all__ = ["Ruling", "alternatives", "compare", "explain", "rule_book", "state_with_total"]


@final
@attrs.frozen(kw_only=True)
class Ruling:
    """Whether an action is allowed, why, and what follows."""

    action: Action
    """The action that was ruled on. For words such as "keep one 5", it is ``Keep(5)``."""
    legal: bool
    """Whether the rules allow it."""
    reason: Reason | None
    """The code of the refusal, or ``None`` if the action is legal."""
    rules: tuple[str, ...]
    """The ids of the rules that decide the case. There is always at least one."""
    events: tuple[Event, ...]
    """What the action does. This is empty if it is illegal."""
    after: State | None
    """The state after the action, or ``None`` if it is illegal."""
    if_bust: tuple[Event, ...] | None
    """What a bust later in the turn would lead to, if a bust is refused at a turn's start. It is
    empty if that costs nothing, and ``None`` for every other ruling."""
    text: str
    """What a fair referee would say: the verdict, and then the sentence of each rule."""
    verdict: str
    """The same without the sentences of the rules, for a front end that links to them."""
    _before: State = attrs.field(eq=False, repr=False)
    _names: tuple[str, ...] = attrs.field(eq=False, repr=False)
    _language: str = attrs.field(eq=False, repr=False)

    @property
    def position(self) -> str:
        """The position before the action, as the line that ``records.loads_state`` reads."""
        return dumps_state(self._before, format="text")

    def _repr_svg_(self) -> str:
        shown = self.after or self._before
        return notebook_picture(shown, self._names, [self.text], self._language)


def explain(
    state: State | Game | Record,
    action: Action | str,
    *,
    language: str = "en",
    names: Iterable[str] | None = None,
) -> Ruling:
    """Return the ruling on an action. An illegal action raises no error.

    >>> from pickomino import referee
    >>> ruling = referee.explain(State.setup([[], []], kept="55554"), Take(24))
    >>> ruling.legal, ruling.reason, ruling.rules
    (False, 'no_worm', ('C1',))

    :param state: a state, a game or a record. A game adds its names and its optional dice, but
        not its seed, so a ruling gives no dice away. A record also adds who has forfeited.
    :param action: an action, or words that :func:`~pickomino.parse_move` reads.
    :param language: the language of the text, one of the :data:`~pickomino.LANGUAGES`.
    :param names: the names for the text, by seat. The default is the game's names, or else
        ``Player 1`` and so on.
    :raises ParseError: if the words name no action, or fit several.
    """
    return _rule_on(_dispute(state, action, names, language))


def compare(
    state: State | Game | Record,
    action: Action | str,
    *,
    language: str = "en",
    names: Iterable[str] | None = None,
) -> Mapping[str, Ruling]:
    """Return each preset's ruling on an action, by the name of the preset.

    The position keeps its own dice, tiles and house rules. The arguments are those of
    :func:`explain`.

    >>> from pickomino import referee
    >>> rulings = referee.compare(State.setup([[], []], kept="WWWW4"), Take(21))
    >>> [preset for preset, ruling in rulings.items() if ruling.legal]
    ['brettspielwelt', 'brettspielwelt-quick']
    """
    dispute = _dispute(state, action, names, language)
    return _rulings_under(presets_like(dispute.game.state.rules), dispute)


def alternatives(
    state: State | Game | Record,
    action: Action | str,
    *,
    language: str = "en",
    names: Iterable[str] | None = None,
) -> Mapping[str, Ruling]:
    """Return the ruling under each change of one option, V3 to V10, that would rule otherwise.

    A ruling counts as different if it changes whether the action is legal, the state after it,
    who wins, or what a bust would cost. Each key is a setting as :func:`~pickomino.parse_rules`
    reads it. The arguments are those of :func:`explain`.

    >>> from pickomino import referee
    >>> list(referee.alternatives(State.setup([[], []], kept="W"), Bust()))
    ['flip_without_return=true']
    """
    dispute = _dispute(state, action, names, language)
    usual = _consequences(_rule_on(dispute))
    rulings = _rulings_under(single_changes(dispute.game.state.rules), dispute)
    return {setting: each for setting, each in rulings.items() if _consequences(each) != usual}


class _Dispute(NamedTuple):
    """The question that is put to the referee."""

    game: Game
    """A game with manual dice that starts at the disputed position."""
    forfeited: tuple[int, ...]
    action: Action
    wrong_count: IllegalActionError | None
    """The refusal, if the words asked to keep another number of dice than the face has."""
    language: str


def _dispute(
    position: State | Game | Record, move: Action | str, names: Iterable[str] | None, language: str
) -> _Dispute:
    """Bundle a position and a move, which may be in words, into the question for the referee.

    The result holds a game with manual dice at that position, the action, the seats that forfeited
    and the language. Raise a `ParseError` if the words name no action, or fit several.
    """
    forfeited: tuple[int, ...] = ()
    if isinstance(position, Record):
        forfeited = position.forfeited
        position = position.game
    game = _game_starting_at(position, names, language)
    if not isinstance(move, str):
        return _Dispute(game, forfeited, move, None, language)
    try:
        return _Dispute(game, forfeited, parse_move(game, move), None, language)
    except IllegalActionError as error:
        wrong_count = error if error.reason == "must_keep_all" else None
        return _Dispute(game, forfeited, error.action, wrong_count, language)


def _game_starting_at(position: State | Game, names: Iterable[str] | None, language: str) -> Game:
    """Return a game with manual dice that starts at the position."""
    if isinstance(position, Game):
        return Game.from_state(
            position.state,
            names=position.names if names is None else names,
            manual_dice=True,
            optional_dice=position.optional_dice,
        )
    if not isinstance(position, State):
        raise wrong_type("the state", "a State, a Game or a Record", position)
    names = to_names(names, len(position.stacks), language)
    return Game.from_state(position, names=names, manual_dice=True)


def _rule_on(dispute: _Dispute) -> Ruling:
    """Try the disputed action, and return the ruling that allows or refuses it."""
    if dispute.wrong_count:
        return _refusal(dispute, dispute.wrong_count)
    try:
        played = dispute.game.apply(dispute.action)
    except IllegalActionError as error:
        return _refusal(dispute, error)
    events = played.last_events
    rules = grounds_for_allowing(dispute.game, dispute.action, events, dispute.forfeited)
    events, told = _tell(events, played.state, dispute)
    said = [Phrase("That is allowed").say(dispute.language), *told]
    return _ruling(dispute, said, rules, events=events, after=played.state)


def _refusal(dispute: _Dispute, error: IllegalActionError) -> Ruling:
    """Return the `Ruling` that refuses the disputed action, with the reason and words of `error`.

    For a bust before the turn's first roll, it also says what a bust would cost.
    """
    game, sentence = dispute.game, describe_without_quote(error, dispute.language)
    said, rules = [sentence[0].upper() + sentence[1:]], grounds_for_refusing(game, error)
    if not (isinstance(dispute.action, Bust) and starts_a_turn(game.state)):
        return _ruling(dispute, said, rules, reason=error.reason)
    cost = cost_of_a_bust(game.state)
    events, told = _tell(cost.events, cost.after, dispute)
    said += [phrase.say(dispute.language) for phrase in _words_for_the_cost(cost, told)]
    rules = list(dict.fromkeys([*rules, *grounds_for_the_cost(game, cost, dispute.forfeited)]))
    return _ruling(dispute, said, rules, reason=error.reason, if_bust=events)


def _words_for_the_cost(cost: BustCost, told: list[str]) -> list[Phrase]:
    """Return sentences such as "If the turn ends in a bust: ..." for a ruling.

    `told` has a sentence for each event in `cost`. A warning is added for each house rule that
    could change the cost, depending on the dice.
    """
    events = "; ".join(told)
    if not told:
        words = Phrase("A bust in this turn would cost nothing")
    elif cost.is_free_without_a_worm:
        words = Phrase("If the turn ends in a bust with a worm kept: {events}", events=events)
    else:
        words = Phrase("If the turn ends in a bust: {events}", events=events)
    return [
        words,
        *(
            Phrase("Depending on the dice, the house rule {rule} may change that", rule=rule.name)
            for rule in cost.rules_reading_dice
        ),
    ]


def _tell(
    events: tuple[Event, ...], after: State, dispute: _Dispute
) -> tuple[tuple[Event, ...], list[str]]:
    """Return the events, and a sentence for each with the dispute's names and language.

    `after` is the state that they lead to. If the game is over there, the last event is changed so
    that no seat that forfeited is among its winners.
    """
    names, language = dispute.game.names, dispute.language
    sentences = [_without_quote(event).describe(names, language) for event in events]
    if dispute.forfeited and after.is_terminal():
        ended = Record(Game.from_state(after, names=names), forfeited=dispute.forfeited)
        assert ended.result is not None
        over = GameOver(scores=after.scores(), winners=ended.result.winners())
        return (*events[:-1], over), [*sentences[:-1], ended.outcome(language)[-1]]
    return events, sentences


def _without_quote(event: Event) -> Event:
    """Return the event without its house rule's sentence, which a ruling quotes at its end."""
    return attrs.evolve(event, sentence=None) if isinstance(event, Ruled | GameOver) else event


def _ruling(
    dispute: _Dispute,
    said: list[str],
    rules: list[str],
    *,
    reason: Reason | None = None,
    events: tuple[Event, ...] = (),
    after: State | None = None,
    if_bust: tuple[Event, ...] | None = None,
) -> Ruling:
    """Return a `Ruling` on the disputed action, which is legal unless a `reason` is given.

    Its text is the sentences in `said`, followed by the wording of each rule whose id is in
    `rules`. `events` and `after` are a legal action's outcome. `if_bust` holds the events that a
    bust would cause, when one was refused at a turn's start.
    """
    state, language = dispute.game.state, dispute.language
    verdict = " ".join(f"{sentence}." for sentence in said)
    quoted = [f"{wording(rule, state.rules, language)} ({rule})." for rule in rules]
    return Ruling(
        action=dispute.action,
        legal=reason is None,
        reason=reason,
        rules=tuple(rules),
        events=events,
        after=after,
        if_bust=if_bust,
        text=" ".join([verdict, *quoted]),
        verdict=verdict,
        before=state,
        names=dispute.game.names,
        language=language,
    )


def _rulings_under(rule_sets: Iterable[tuple[str, Rules]], dispute: _Dispute) -> dict[str, Ruling]:
    """Rule on the disputed action under each `(name, rules)` pair, and return the rulings by name.

    Rules under which the position is impossible are left out.
    """
    rulings = {}
    for name, rules in rule_sets:
        with suppress(InvalidStateError):  # There a house rule would have dealt other dice.
            rulings[name] = _rule_on(dispute._replace(game=game_under(rules, dispute.game)))
    return rulings


def _consequences(ruling: Ruling) -> object:
    """Return a value that is equal for two rulings if they have the same consequences."""
    if ruling.after is None:
        # The verdict on a bust also says whether it would be free without a worm.
        return None if ruling.if_bust is None else ruling.verdict
    fields = attrs.asdict(ruling.after, recurse=False, filter=attrs.filters.exclude("rules"))
    return fields, [event.winners for event in ruling.events if isinstance(event, GameOver)]

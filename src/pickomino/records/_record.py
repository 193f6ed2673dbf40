"""`Record`, which is a game with its tags, comments and result, and the version that it needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import final

import attrs

from .._core.support.arguments import (
    collection,
    instance,
    integer,
    integer_in,
    sequence,
    shown,
    wrong_type,
)
from .._core.support.immutable import FrozenMap
from .._core.support.internal import turns_without_statuses
from .._core.values.actions import Ending
from .._core.values.errors import ParseError, PickominoError, reworded
from .._core.values.game import Game
from .._core.values.house_rule import HouseRule
from .._core.words.language import Phrase
from . import _result
from ._errors import call_at, parse_error_at
from ._json.reader import read_game_and_fields
from ._outcome import describe_outcome
from ._result import Result
from ._versions import (
    VERSION_WITH_CHECK,
    VERSION_WITH_FORFEITS,
    VERSION_WITH_PLACES,
    VERSION_WITH_RESULTS,
    version_of_state,
)

USUAL_TAGS = ("title", "event", "site", "date", "round")
STAND_IN_COMMENT = "Played by a bot"
SURROGATE = re.compile("[\ud800-\udfff]")


def _to_text(text: str, what: str) -> str:
    """Return a tag or comment as a plain `str`, or raise if it is no `str` or has a surrogate.

    `what` names the value in the error's message.
    """
    if SURROGATE.search(instance(text, str, what)):
        raise PickominoError(f"{what} holds a lone surrogate, which no file can")
    return str.__str__(text)


def _to_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    """Return the tags, checked and read-only."""
    pairs = instance(tags, Mapping, "the tags").items()
    return FrozenMap(
        {_to_text(key, "a tag's name"): _to_text(text, "a tag") for key, text in pairs}
    )


def _to_comments(comments: Mapping[int, str]) -> Mapping[int, str]:
    """Return the comments, checked, read-only and in the order of their turns."""
    pairs = instance(comments, Mapping, "the comments").items()
    checked = {integer(turn, "a comment's turn"): _to_text(t, "a comment") for turn, t in pairs}
    return FrozenMap(dict(sorted(checked.items())))


def _to_resigned_seat(seat: int | None) -> int | None:
    return None if seat is None else integer(seat, "the seat that resigned")


def _to_scores(scores: Iterable[int] | None) -> tuple[int, ...] | None:
    if scores is None:
        return None
    return tuple(integer(score, "a score") for score in sequence(scores, "the scores"))


def _to_winners(seats: Iterable[int]) -> tuple[int, ...]:
    """Return the winners' seats in rising order, each once."""
    return tuple(sorted({integer(seat, "a seat") for seat in collection(seats, "the winners")}))


def _to_places(places: Iterable[int] | None) -> tuple[int, ...] | None:
    if places is None:
        return None
    return tuple(integer(place, "a place") for place in sequence(places, "the places"))


def _to_forfeits(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(integer(seat, "a seat") for seat in sequence(seats, "the seats that forfeited"))


@final
@attrs.frozen
class Record:
    """A game, and what people noted about it.

    >>> from pickomino import records
    >>> record = records.Record(new_game(2), tags={"event": "Club night"}, comments={0: "Rain"})
    >>> record.tags["event"], record.comments
    ('Club night', {0: 'Rain'})
    >>> records.Record(new_game(3), noted_scores=[9, 4, 9], noted_winners=[2]).result
    Result(scores=(9, 4, 9), places=(2, 3, 1), how='noted')

    :raises PickominoError: for a comment on a turn that the game does not have, or a result that
        cannot be.
    """

    game: Game
    """The game. With noted scores it is unplayed, and only gives the players and the rules."""
    tags: Mapping[str, str] = attrs.field(default=FrozenMap({}), converter=_to_tags, kw_only=True)
    """Read-only facts, such as ``title``, ``event``, ``site``, ``date`` and ``round``."""
    comments: Mapping[int, str] = attrs.field(
        default=FrozenMap({}), converter=_to_comments, kw_only=True
    )
    """Remarks by the number of their turn, with 0 for the game as a whole; read-only."""
    resigned: int | None = attrs.field(default=None, converter=_to_resigned_seat, kw_only=True)
    """The seat that ended the game by giving it up."""
    noted_scores: tuple[int, ...] | None = attrs.field(
        default=None, converter=_to_scores, kw_only=True
    )
    """The final scores by seat, where the turns were not written down."""
    noted_winners: tuple[int, ...] = attrs.field(default=(), converter=_to_winners, kw_only=True)
    """With noted scores, the seats that won a tie for the most worms."""
    noted_places: tuple[int, ...] | None = attrs.field(
        default=None, converter=_to_places, kw_only=True
    )
    """With noted scores, each seat's place; ``None`` if the scores and the winners give them."""
    forfeited: tuple[int, ...] = attrs.field(default=(), converter=_to_forfeits, kw_only=True)
    """The seats that resigned, left or were removed while the game went on, in that order. They
    come last whatever they scored, and the earliest of them last of all."""

    @property
    def result(self) -> Result | None:
        """How the game ended; ``None`` while it is open."""
        game, forfeited = self.game, self.forfeited
        if self.resigned is not None:
            return _result.result_of_resignation(game, self.resigned, forfeited)
        if self.noted_scores is None:
            return _result.result_of_play(game, forfeited)
        result = _result.result_of_noted_scores(
            game, self.noted_scores, self.noted_winners, forfeited
        )
        if self.noted_places is None:
            return result
        return _result.with_places(game, result, self.noted_places, forfeited)

    def outcome(self, language: str = "en") -> tuple[str, ...]:
        """Return the sentences that say how the game ended, or none while it is open.

        There is one for each player who went early, in the order in which they went. The last
        names the winners and says why they won. Like an event's sentence, they have no full stop.

        >>> from pickomino import records
        >>> game = new_game(["Ann", "Bob", "Cy"])
        >>> records.Record(game, noted_scores=[9, 4, 6], forfeited=[0]).outcome()
        ('Ann did not finish', 'Cy wins with 6 worms')

        :param language: one of the :data:`~pickomino.LANGUAGES`.
        """
        return describe_outcome(self, language)

    @property
    def stand_in_turns(self) -> tuple[int, ...]:
        """The numbers of the turns that a bot played for a person.

        A room marks such a turn with a line of comment that starts with "Played by a bot".
        """
        return tuple(
            turn
            for turn, comment in self.comments.items()
            if turn and f"\n{STAND_IN_COMMENT}" in "\n" + comment.replace("\xa0", " ")
        )

    @property
    def forfeited_by_turn(self) -> tuple[tuple[int, ...], ...]:
        """The seats that had forfeited, at the start and then during each turn by its number.

        A seat counts as gone after the last turn that it played itself, and not through a
        :attr:`stand-in <stand_in_turns>`. The last entry has all of :attr:`forfeited`.

        In a game that plays on from a position, some seats may be gone from the start. The tag
        ``forfeits_before_start`` says how many, and they are the first in :attr:`forfeited`.
        """
        movers = [turn.player for turn in turns_without_statuses(self.game)]
        stand_ins = set(self.stand_in_turns)
        last_own_turn = {
            seat: number for number, seat in enumerate(movers, start=1) if number not in stand_ins
        }
        count = self.tags.get("forfeits_before_start", "")
        if re.fullmatch("[0-9]", count):
            last_own_turn |= dict.fromkeys(self.forfeited[: int(count)], -1)
        before_the_last = [
            tuple(seat for seat in self.forfeited if last_own_turn.get(seat, 0) < number)
            for number in range(len(movers))
        ]
        return (*before_the_last, self.forfeited)

    def with_game(self, game: Game) -> Record:
        """Return this record with another game, such as its own after a move or an undo.

        The tags stay, and so do the comments on the whole game and on each turn that is the same
        in both games, or has only been played on. A resignation or noted scores stay only if the
        game is the same, with or without its seed. Forfeits stay if it goes on from this one.

        >>> from pickomino import records
        >>> record = records.Record(new_game(2), tags={"site": "Ulm"})
        >>> record.with_game(record.game.apply(Roll())).tags
        {'site': 'Ulm'}
        """
        goes_on = _goes_on_from(instance(game, Game, "the game"), self.game)
        if goes_on and game.ply == self.game.ply:
            return attrs.evolve(self, game=game)
        kept = {0, *_shared_turns(self.game, game)} if any(self.comments) else {0}
        comments = {turn: text for turn, text in self.comments.items() if turn in kept}
        forfeited = self.forfeited if goes_on and self.noted_scores is None else ()
        return Record(game, tags=self.tags, comments=comments, forfeited=forfeited)

    @classmethod
    def from_dict(cls, data: object, *, house_rules: Iterable[HouseRule] = ()) -> Record:
        """Return the record that :func:`to_dict` describes, with its tags, comments and result.

        >>> from pickomino import records
        >>> record = records.Record(new_game(2), tags={"site": "Ulm"}, resigned=1)
        >>> records.Record.from_dict(records.to_dict(record)) == record
        True

        :param house_rules: the house rules that the record may name.
        """
        if isinstance(data, list) and len(data) > 1:
            cause = "expected one game, not a list: use records.read for a file of several"
            raise parse_error_at("$", cause)
        game, fields_by_path = read_game_and_fields(data, house_rules)
        record = cls(game)
        for path, fields in fields_by_path.items():
            record = call_at(path, partial(attrs.evolve, record, **fields))
        return record

    def __attrs_post_init__(self) -> None:
        """Raise `PickominoError` if the record's result, forfeits or comments do not fit its game.

        Noted places that already follow from the scores and winners are reset to `None`.
        """
        instance(self.game, Game, "the game")
        if self.noted_scores is None and self.noted_winners:
            raise PickominoError("noted winners need noted scores")
        if self.noted_scores is None and self.noted_places is not None:
            raise PickominoError("noted places need noted scores")
        if self.noted_scores is not None and self.resigned is not None:
            raise PickominoError("a result is either noted or resigned, not both")
        for seat in self.forfeited:
            name = self.game.names[integer_in(seat, 0, len(self.game.names) - 1, "a seat")]
            if [*self.forfeited, self.resigned].count(seat) > 1:
                raise PickominoError(Phrase("{name} can give up only once", name=shown(name)))
        if has_own_result(self):
            _ = self.result  # Working it out refuses a result that cannot be.
        # Places that say nothing new are dropped, so that one result has one record.
        if self.noted_places and self.result == attrs.evolve(self, noted_places=None).result:
            object.__setattr__(self, "noted_places", None)
        turns = count_turns(self.game) if any(self.comments) else 0
        for turn in self.comments:
            if not 0 <= turn <= turns:
                raise PickominoError(
                    f"a comment is on turn {shown(turn)}, but the game has {turns}"
                )


def _goes_on_from(game: Game, earlier: Game) -> bool:
    """Return whether a game is the earlier one, perhaps played on or without its seed."""
    return (
        (game.names, game.start) == (earlier.names, earlier.start)
        and game.seed in (earlier.seed, None)
        and game.history[: earlier.ply] == earlier.history
    )


def _shared_turns(earlier: Game, game: Game) -> Iterator[int]:
    """Yield the number of each turn that is the same in both games, or has only been played on."""
    for was, turn in zip(
        turns_without_statuses(earlier), turns_without_statuses(game), strict=False
    ):
        if turn.before == was.before and turn.actions[: len(was.actions)] == was.actions:
            yield turn.number


def count_turns(game: Game) -> int:
    """Return how many turns the game has, counting an unfinished last one."""
    history = game.history
    return sum(isinstance(action, Ending) for action in history[:-1]) + bool(history)


def has_own_result(record: Record) -> bool:
    """Return whether the record has a resignation, noted scores or a forfeit beside its game."""
    return record.resigned is not None or record.noted_scores is not None or bool(record.forfeited)


def playable_game(record: Record) -> Game:
    """Return the record's game, and refuse a record that has noted scores in place of turns."""
    if record.noted_scores is not None:
        cause = Phrase("this record has final scores, but no turns")
        raise reworded(ParseError(cause), f"{cause}: use records.read for its result")
    return record.game


def to_record(item: Record | Game) -> Record:
    """Return a record as it is, or a game wrapped in one, and refuse any other type."""
    if not isinstance(item, Record | Game):
        raise wrong_type("the game", "a Game or a Record", item)
    return item if isinstance(item, Record) else Record(item)


def needs_house_rule_check(record: Record) -> bool:
    """Return whether the record has house rules and is replayed, not given by noted scores.

    Such a record is saved with its last position, scores and places, so that loading it can detect
    a house rule that has changed.
    """
    # Noted scores are not replayed, so no change to a rule can alter them.
    return bool(record.game.start.rules.house_rules) and record.noted_scores is None


def version_of(record: Record) -> int:
    """Return the lowest version of the format that can hold the record."""
    # The lowest is used so that older releases open all that they can.
    needs = [
        (2, record.tags or record.comments or record.game.optional_dice),
        (VERSION_WITH_RESULTS, has_own_result(record)),
        (VERSION_WITH_FORFEITS, record.forfeited),
        (VERSION_WITH_PLACES, record.noted_places),
        (VERSION_WITH_CHECK, needs_house_rule_check(record)),
    ]
    versions = [version for version, is_needed in needs if is_needed]
    return max([version_of_state(record.game.start), *versions])

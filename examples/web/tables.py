"""A table, and who may do what there. Tables are immutable: each change gives a new one."""

import hashlib
import random
import secrets

import attrs

import pickomino as pk
from pickomino import bots

MAX_SEATS, LONGEST_NAME = 7, 24


class Refusal(Exception):
    """Takes an HTTP status, a reason code and a message."""


def owner_of(secret):
    """Only this hash of a secret is kept, so the database gives none away."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def check_bot(bot):
    if bot is not None and bot not in bots.BOTS:
        raise Refusal(400, "unknown_bot", f"the bots are {', '.join(bots.BOTS)}")
    return bot


@attrs.frozen
class Seat:
    name: str
    owner: str | None
    """Who may move it; None for a bot's own seat."""
    bot: str | None = attrs.field(default=None, converter=check_bot)
    """The bot that plays it now, perhaps for an absent owner."""


@attrs.frozen(kw_only=True)
class Table:
    rules: str
    seats: tuple[Seat, ...] = ()
    host: str | None = None
    """None at a plain table, where whoever has the key moves for everyone."""
    hints: bool = True
    fast: bool = False
    game: pk.Game | None = None
    games_started: int = 0
    key: str = attrs.Factory(lambda: secrets.token_urlsafe(16))
    version: int = 0
    """It grows with every change. A ply would come round again in a rematch."""
    changed_at: float = 0

    @property
    def is_running(self):
        return self.game is not None and not self.game.is_terminal()

    @property
    def bot_to_move(self):
        return self.seats[self.game.state.player].bot if self.is_running else None

    def seats_of(self, owner):
        plays_all = self.host is None
        return [n for n, seat in enumerate(self.seats) if plays_all or seat.owner == owner]

    def check_host(self, owner):
        if owner != self.host:
            raise Refusal(403, "not_the_host", "only the host can do that")

    def check_started(self):
        if self.game is None:
            raise Refusal(409, "not_started", "the game has not started")

    def with_seat(self, name, owner, bot=None):
        self._check_not_started()
        if len(self.seats) == MAX_SEATS:
            raise Refusal(409, "table_full", f"all {MAX_SEATS} seats are taken")
        name, taken = name.strip(), [seat.name for seat in self.seats]
        if len(name) > LONGEST_NAME or not _can_be_told_apart([name]):
            raise Refusal(422, "bad_name", f"a name needs 1 to {LONGEST_NAME} visible characters")
        if not _can_be_told_apart([*taken, name]):
            raise Refusal(409, "name_taken", "someone at the table has that name, or one like it")
        return attrs.evolve(self, seats=(*self.seats, Seat(name, owner, bot)))

    def with_bot(self, bot):
        taken = [seat.name for seat in self.seats]
        names = [check_bot(bot), *(f"{bot} {number}" for number in range(2, MAX_SEATS + 2))]
        return self.with_seat(next(n for n in names if _can_be_told_apart([*taken, n])), None, bot)

    def without_seat(self, number, owner):
        self._check_not_started()
        self._seat_for(number, owner)
        return attrs.evolve(self, seats=self.seats[:number] + self.seats[number + 1 :])

    def handed_to(self, bot, number, owner):
        """A seat goes to a bot, or with None back to its owner."""
        seat = self._seat_for(number, owner)
        if seat.owner is None:
            raise Refusal(409, "bots_seat", "that seat belongs to a bot")
        seats = list(self.seats)
        seats[number] = attrs.evolve(seat, bot=bot)
        return attrs.evolve(self, seats=tuple(seats))

    def started(self):
        """The next seat opens each rematch. No client can pass a seed: a secret one is drawn."""
        if self.is_running:
            raise Refusal(409, "already_started", "the game is under way")
        if len(self.seats) < 2:
            raise Refusal(409, "too_few_players", "a game needs at least two players")
        names, first = [seat.name for seat in self.seats], self.games_started % len(self.seats)
        game = pk.new_game(names, rules=self.rules, first=first)
        return attrs.evolve(self, game=game, games_started=self.games_started + 1)

    def after(self, action, owner):
        self.check_started()
        if not self.seats_of(owner):
            raise Refusal(403, "not_seated", "you have no seat at this table")
        if self.bot_to_move:
            raise Refusal(409, "bots_turn", "a bot is to move")
        if self.is_running and self.game.state.player not in self.seats_of(owner):
            raise Refusal(403, "not_your_turn", "it is not your turn")
        return attrs.evolve(self, game=self.game.apply(action))

    def after_bots_move(self):
        if not self.bot_to_move:
            raise Refusal(409, "no_bot_to_move", "no bot is to move")
        action = bots.BOTS[self.bot_to_move](self.game.state, random.Random())
        return attrs.evolve(self, game=self.game.apply(action))

    def _check_not_started(self):
        if self.game is not None:
            raise Refusal(409, "already_started", "the game has started, but you can watch")

    def _seat_for(self, number, owner):
        """A seat may be changed by its owner and by the host."""
        if number >= len(self.seats):
            raise Refusal(404, "no_such_seat", "there is no such seat")
        if self.seats[number].owner != owner:
            self.check_host(owner)
        return self.seats[number]


def _can_be_told_apart(names):
    try:
        pk.check_names(names)
    except pk.PickominoError:
        return False
    return True

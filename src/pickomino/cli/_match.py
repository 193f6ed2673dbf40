"""The dialogue of a game in the terminal."""

from __future__ import annotations

import itertools
import os
import random
import sys
from collections.abc import Sequence
from contextlib import suppress

import pickomino as pk
from pickomino import bots

from ._ending import show_ending, true_events
from ._moves import after_each_move, offer
from ._odds import show_hints
from ._saving import SaveFile
from ._terminal import Screen, explain, shortened

_LONGEST_GAME = 200_000  # Plies. Some rules make games that bots never finish.

_HELP = """\
  roll, take 24, ...  one of the moves offered; its first letter will do
  5, W, ...           keep that face
  445W                with real dice, what they show
  roll 445W           with real dice, a re-throw that a house rule allows
  24                  take or steal that tile
  stop                end the turn, if there is just one way
  Enter               the only move, if there is just one
  hint                how good each move is
  undo                go back to the last question
  save FILE           keep the game in that file from now on
  quit                save and leave"""


class Match:
    def __init__(
        self, game: pk.Game, seating: Sequence[bots.Bot | None], file: SaveFile, *, hints: bool
    ) -> None:
        self.game = game
        self._file, self._hints, self._screen = file, hints, Screen()
        self._bots = seating

    def play(self) -> None:
        """To the end of the game, or to an EOFError if the players leave."""
        self._welcome()
        while not self.game.is_terminal():
            if bot := self._bot_to_move(self.game):
                if self.game.ply > _LONGEST_GAME:
                    raise pk.PickominoError("the bots have not finished, and probably never will")
                self._advance(self._after_move_of(bot))
            else:
                self._file.update(self.game)
                self._ask()
                if self._bot_to_move(self.game) and not self.game.is_terminal():
                    self._file.update(self.game)
        self._screen.say()
        show_ending(self._screen, self._file.record(self.game))

    def has_people(self) -> bool:
        return not all(self._bots) or self.game.seed is None

    def _welcome(self) -> None:
        seats = zip(self.game.names, self._bots, strict=True)
        self._screen.say(f"Players: {', '.join(n + (' (bot)' if b else '') for n, b in seats)}")
        tiles, runs = self.game.state.rules.tiles, []
        for worms, run in itertools.groupby(tiles, tiles.__getitem__):
            first, *others = run
            runs.append(f"{worms} on {first}{f'-{others[-1]}' if others else ''}")
        self._screen.say(f"Worms: {', '.join(runs)}")
        for rule in self.game.state.rules.house_rules:
            self._screen.paragraph(f"House rule: {rule.text}", rest="  ")
        if self.has_people():
            self._screen.say("Type help for the commands.")
            if sys.stdin.isatty():
                with suppress(ImportError):
                    import readline  # noqa: F401 - Importing it gives `input` line editing.

    def _bot_to_move(self, game: pk.Game) -> bots.Bot | None:
        """People throw the real dice, for bots too."""
        return None if game.is_chance() else self._bots[game.state.player]

    def _after_move_of(self, bot: bots.Bot) -> pk.Game:
        game = self.game
        try:
            return game.apply(bot(game.state, self._generator()))
        except pk.HouseRuleError:
            raise  # No fault of the bot's.
        except Exception as error:
            name, cause = game.names[game.state.player], f"{type(error).__name__}: {error}"
            raise pk.PickominoError(f"the bot {name!r} failed: {cause}") from error

    def _generator(self) -> random.Random:
        """Seeded by what all can see, so that undoing or resuming does not change a bot's mind."""
        return random.Random(f"{self.game.ply} {self.game.state}")

    def _advance(self, game: pk.Game) -> None:
        game.state.places()  # A record holds them, so a rule that fails in them must fail now.
        happened, self.game = game.events_since(self.game.ply), game
        if game.is_terminal():
            happened = true_events(happened, self._file.record(game))
        self._screen.events(happened, game.names)

    def _ask(self) -> None:
        game = self.game
        self._screen.say()
        self._screen.table(game)
        if (dice := len(game.state.kept) + game.state.dice_left) != game.state.rules.dice:
            self._screen.say(f"Dice in this turn: {dice}")
        if game.is_chance():
            moves = f"type the {game.state.dice_left} dice"
        else:
            moves = offer(game.legal_actions())
            if self._hints and len(game.state.legal_actions()) > 1:
                self._hint()
        while self.game is game:
            try:
                typed = input(f"{game.names[game.state.player]} ({moves})> ")
            except (EOFError, KeyboardInterrupt):
                print(flush=True)
                raise
            if not sys.stdin.isatty():
                self._screen.say(shortened(typed.strip()))  # As a terminal would have echoed it.
            try:
                self._obey(typed)
            except pk.HouseRuleError:
                raise  # No slip of the player's.
            except pk.PickominoError as error:
                self._screen.say(str(error), "red")

    def _obey(self, typed: str) -> None:
        command, _, rest = typed.strip().partition(" ")
        match command.lower(), rest.strip():
            case "help" | "?", "":
                for line in _HELP.splitlines():
                    self._screen.say(line)
            case "hint" | "h", "":
                self._hint()
            case "undo" | "u", "":
                self._undo()
            case "save", file:
                self._save(file)
            case "quit" | "q" | "exit", "":
                raise EOFError
            case _:
                self._move(typed)

    def _move(self, typed: str) -> None:
        game = self.game
        for after in after_each_move(game, typed):
            if self._bot_to_move(game):
                raise pk.PickominoError("a bot makes its own moves: type only up to its choice")
            game = after
        self._advance(game)

    def _hint(self) -> None:
        if self.game.is_chance():
            raise pk.PickominoError("the dice come first")
        show_hints(self._screen, self.game.state)

    def _undo(self) -> None:
        for game in reversed(self.game.moments()[:-1]):
            if not self._bot_to_move(game):
                self.game = game
                return
        raise pk.PickominoError("there is nothing to undo")

    def _save(self, file: str) -> None:
        if not file.strip("\"'") or "\0" in file:
            raise pk.PickominoError("name the file, as in: save game.json")
        try:
            self._file.choose(os.path.expanduser(file.strip("\"'")), self.game)
        except OSError as error:
            raise pk.PickominoError(f"cannot save: {explain(error)}") from None
        self._screen.say(f"Saved to {file}")

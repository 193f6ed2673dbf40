"""The dialogue of a game in the terminal: prompts, typed commands, and the bots' turns."""

from __future__ import annotations

import itertools
import os
import random
import sys
from collections.abc import Sequence
from contextlib import suppress

import pickomino as pk
from pickomino import bots, records

from ._autosave import Autosave
from ._ending import print_ending
from ._moves import format_moves, play_typed_line
from ._odds import print_hints
from ._terminal import Screen, error_message, shorten

_MOST_PLIES = 200_000  # Some rules make games that bots never finish.

_HELP = """\
  roll, take 24, ...  one of the moves offered; its first letter will do
  5, W, ...           keep that face
  445W                with real dice, what they show
  re-throw            throw the same dice again, if a house rule allows it
  re-throw 445W       the same with real dice
  24                  take or steal that tile
  stop                end the turn, if there is just one way
  Enter               the only move, if there is just one
  hint                how good each move is
  undo                go back to the last question
  save FILE           keep the game in that file from now on
  quit                save and leave"""


class Dialogue:
    """A game in the terminal, which asks the people for their moves and lets the bots play."""

    def __init__(
        self,
        record: records.Record,
        bots_by_seat: Sequence[bots.Bot | None],
        autosave: Autosave,
        *,
        always_hint: bool,
    ) -> None:
        """Prepare to play the record's game on in the terminal, with `autosave` to save it.

        `bots_by_seat` has None for each person. With `always_hint`, people see advice on every
        choice without asking for it.
        """
        self.game = record.game
        self._forfeited = record.forfeited
        self._bots_by_seat = bots_by_seat
        self._autosave = autosave
        self._always_hint = always_hint
        self._screen = Screen()

    def play(self) -> None:
        """Play the game to its end, or raise EOFError if the players leave before that."""
        self._print_welcome()
        while not self.game.is_terminal():
            if bot := self._bot_to_move(self.game):
                self._advance_to(self._game_after_bot_move(bot))
            else:
                self._autosave.save_progress(self.game)
                self._ask_for_a_move()
                if self._bot_to_move(self.game) and not self.game.is_terminal():
                    self._autosave.save_progress(self.game)
        self._screen.print_line()
        print_ending(self._screen, self._autosave.record_of(self.game))

    def has_people(self) -> bool:
        """Return whether someone takes part, in a seat or by throwing real dice for the bots."""
        return not all(self._bots_by_seat) or self.game.seed is None

    def _print_welcome(self) -> None:
        """Print the players, the worms on the tiles, the house rules, and how to get help."""
        rules = self.game.state.rules
        seats = zip(self.game.names, self._bots_by_seat, strict=True)
        players = [f"{name} (bot)" if bot else name for name, bot in seats]
        self._screen.print_line(f"Players: {', '.join(players)}")
        self._screen.print_line(f"Worms: {_format_worms_on_tiles(rules)}")
        for rule in rules.house_rules:
            self._screen.print_paragraph(f"House rule: {rule.text}", rest="  ")
        if self.has_people():
            self._screen.print_line("Type help for the commands.")
            if sys.stdin.isatty():
                with suppress(ImportError):
                    import readline  # noqa: F401 - Importing it gives `input` line editing.

    def _bot_to_move(self, game: pk.Game) -> bots.Bot | None:
        """Return the bot that acts next in that game, or None if a person does."""
        if game.is_chance():  # People throw the real dice, for the bots too.
            return None
        return self._bots_by_seat[game.state.player]

    def _game_after_bot_move(self, bot: bots.Bot) -> pk.Game:
        """Return the game after the bot's next action, and name the bot if it fails."""
        game = self.game
        if game.ply > _MOST_PLIES:
            raise pk.PickominoError("the bots have not finished, and probably never will")
        # The position seeds the bot's choices, so undoing or resuming does not change its mind.
        rng = random.Random(f"{game.ply} {game.state}")
        # A plugin's bot takes only the state and the generator.
        options = {"forfeited": self._forfeited} if bot in bots.BOTS.values() else {}
        try:
            return game.apply(bot(game.state, rng, **options))
        except pk.HouseRuleError:
            raise  # That is no fault of the bot's.
        except Exception as error:
            name, cause = game.names[game.state.player], f"{type(error).__name__}: {error}"
            raise pk.PickominoError(f"the bot {name!r} failed: {cause}") from error

    def _advance_to(self, game: pk.Game) -> None:
        """Make a later game the current one, and print what happened on the way there."""
        # A record holds the places. If a house rule fails in them, that must happen now, while the
        # current game can still be saved.
        game.state.places()
        happened = game.events_since(self.game.ply)
        self.game = game
        self._screen.print_events(happened, game.names)

    def _ask_for_a_move(self) -> None:
        """Print the position, and carry out typed lines until one of them changes the game."""
        game, state = self.game, self.game.state
        self._screen.print_line()
        self._screen.print_position(state, game.names, forfeited=self._forfeited)
        if (dice := len(state.kept) + state.dice_left) != state.rules.dice:
            self._screen.print_line(f"Dice in this turn: {dice}")
        if game.is_chance():
            choices = f"type the {state.dice_left} dice"
        else:
            choices = format_moves(state, game.legal_actions())
            if self._always_hint and len(state.legal_actions()) > 1:
                self._print_hints()
        while self.game is game:
            line = self._read_line(f"{game.names[state.player]} ({choices})> ")
            try:
                self._carry_out(line)
            except pk.HouseRuleError:
                raise  # That is no slip of the player's, so asking again would not help.
            except pk.PickominoError as error:
                self._screen.print_line(str(error), "red")

    def _read_line(self, prompt: str) -> str:
        """Return the line that is typed at the prompt, and echo it if no terminal has done so."""
        try:
            line = input(prompt)
        except (EOFError, KeyboardInterrupt):
            print(flush=True)
            raise
        if not sys.stdin.isatty():
            self._screen.print_line(shorten(line.strip()))
        return line

    def _carry_out(self, line: str) -> None:
        """Do what a typed line says, whether it is a command such as `undo` or some moves."""
        command, _, rest = line.strip().partition(" ")
        match command.lower(), rest.strip():
            case "help" | "?", "":
                for help_line in _HELP.splitlines():
                    self._screen.print_line(help_line)
            case "hint" | "h", "":
                self._print_hints()
            case "undo" | "u", "":
                self._undo()
            case "save", path:
                self._save_as(path)
            case "quit" | "q" | "exit", "":
                raise EOFError
            case _:
                self._play_moves(line)

    def _play_moves(self, line: str) -> None:
        """Make all the moves in a typed line, or none if any of them is refused."""
        game = self.game
        for after in play_typed_line(game, line):
            if self._bot_to_move(game):
                raise pk.PickominoError("a bot makes its own moves: type only up to its choice")
            game = after
        self._advance_to(game)

    def _print_hints(self) -> None:
        if self.game.is_chance():
            raise pk.PickominoError("the dice come first")
        print_hints(self._screen, self.game.state, self._forfeited)

    def _undo(self) -> None:
        """Go back to the last moment at which a person was asked, past any moves of bots."""
        for game in reversed(self.game.moments()[:-1]):
            if not self._bot_to_move(game):
                self.game = game
                return
        raise pk.PickominoError("there is nothing to undo")

    def _save_as(self, typed_path: str) -> None:
        """Keep the game in the typed file from now on. The name may be quoted, or start with ~."""
        path = typed_path.strip("\"'")
        if not path or "\0" in path:
            raise pk.PickominoError("name the file, as in: save game.json")
        try:
            self._autosave.save_as(os.path.expanduser(path), self.game)
        except OSError as error:
            raise pk.PickominoError(f"cannot save: {error_message(error)}") from None
        self._screen.print_line(f"Saved to {typed_path}")


def _format_worms_on_tiles(rules: pk.Rules) -> str:
    """Return a text such as "1 on 21-24, 2 on 25-28"."""
    runs = []
    for worms, run in itertools.groupby(rules.tiles, key=lambda tile: rules.tiles[tile]):
        first, *others = run
        runs.append(f"{worms} on {first}-{others[-1]}" if others else f"{worms} on {first}")
    return ", ".join(runs)

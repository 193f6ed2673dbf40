"""The dialogue of a game in the terminal."""

from __future__ import annotations

import itertools
import random
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pickomino as pk
from pickomino import bots, odds

from ._moves import after_move
from ._saving import SaveFile
from ._terminal import Screen, complain, explain

_LONGEST_GAME = 200_000  # Plies. Some rules make games that bots never finish.

_HELP = """\
  roll, take 24, ...  one of the moves offered; its first letter will do
  5, W, ...           keep that face
  445W                with real dice, what they show
  Enter               the only move, if there is just one
  hint                the odds of each move
  undo                go back to the last question
  save FILE           keep the game in that file from now on
  quit                save and leave"""


def seat_names(seats: Sequence[str]) -> list[str]:
    """Bots go by their own names, so a record tells who they are. Twins are numbered."""
    return [
        f"{seat} {seats[: place + 1].count(seat)}"
        if seat in bots.BOTS and seats.count(seat) > 1
        else seat
        for place, seat in enumerate(seats)
    ]


class Match:
    def __init__(self, game: pk.Game, file: SaveFile, *, hints: bool) -> None:
        self.game = game
        self._file, self._hints, self._screen = file, hints, Screen()
        self._bots = [bots.BOTS.get(re.sub(r" \d$", "", name)) for name in game.names]

    def play(self) -> None:
        """To the end of the game, or to an EOFError if the players leave."""
        self._welcome()
        while not self.game.is_terminal():
            if bot := self._bot_to_move(self.game):
                if self.game.ply > _LONGEST_GAME:
                    raise pk.PickominoError("the bots have not finished, and probably never will")
                self._advance(self.game.apply(bot(self.game.state, self._generator())))
            else:
                self._update_file()
                self._ask()
        self._screen.say()
        self._screen.table(self.game)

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
        if self.has_people():
            self._screen.say("Type help for the commands.")
            if sys.stdin.isatty():
                with suppress(ImportError):
                    import readline  # noqa: F401 - Importing it gives `input` line editing.

    def _bot_to_move(self, game: pk.Game) -> bots.Bot | None:
        """People throw the real dice, for bots too."""
        return None if game.is_chance() else self._bots[game.state.player]

    def _generator(self) -> random.Random:
        """Seeded by what all can see, so that undoing or resuming does not change a bot's mind."""
        return random.Random(f"{self.game.ply} {self.game.state}")

    def _advance(self, game: pk.Game) -> None:
        self.game = game
        self._screen.events(game.last_events, game.names)

    def _update_file(self) -> None:
        try:
            self._file.update(self.game)
        except OSError as error:
            complain(f"Could not save to {explain(error)}")

    def _ask(self) -> None:
        game = self.game
        self._screen.say()
        self._screen.table(game)
        if game.is_chance():
            offer = f"type the {game.state.dice_left} dice"
        else:
            offer = ", ".join(map(str, game.legal_actions()))
            if self._hints and len(game.legal_actions()) > 1:
                self._hint()
        while self.game is game:
            try:
                typed = input(f"{game.names[game.state.player]} ({offer})> ")
            except (EOFError, KeyboardInterrupt):
                print(flush=True)
                raise
            if not sys.stdin.isatty():
                self._screen.say(typed.strip())  # As a terminal would have echoed it.
            try:
                self._obey(typed)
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
                for game in after_move(self.game, typed):
                    self._advance(game)

    def _hint(self) -> None:
        if self.game.is_chance():
            raise pk.PickominoError("the dice come first")
        self._screen.advice(odds.advise(self.game.state, "lead"), "lead")

    def _undo(self) -> None:
        game = self.game
        while game.ply:
            game = game.undo()
            if not self._bot_to_move(game):
                self.game = game
                return
        raise pk.PickominoError("there is nothing to undo")

    def _save(self, file: str) -> None:
        if not file or "\0" in file:
            raise pk.PickominoError("name the file, as in: save game.json")
        try:
            self._file.choose(Path(file.strip("\"'")).expanduser(), self.game)
        except (OSError, RuntimeError) as error:  # The latter for an unknown ~user.
            raise pk.PickominoError(f"cannot save: {explain(error)}") from None
        self._screen.say(f"Saved to {file}")

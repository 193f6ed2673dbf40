"""A chat bot in German that knows no rule: python examples/chat_bot.py [FILE]

The terminal stands in for the chat. Type what each person says, as in `Ann: mitspielen`.
"""

import json
import queue
import sys
import threading
import time
from pathlib import Path

import attrs

import pickomino as pk
from pickomino import records
from pickomino.rooms import Room, RoomError

COMMANDS = {
    "mitspielen": lambda room, who, now: room.join(who, who, now=now),
    "bot": lambda room, who, now: room.add_bot(who, "greedy", now=now),
    "start": lambda room, who, now: room.start(who, now=now),
    "pause": lambda room, who, now: room.hand_over(who, now=now),
    "zurück": lambda room, who, now: room.take_back(who, now=now),
    "aufgeben": lambda room, who, now: room.resign(who, now=now),
    "gehen": lambda room, who, now: room.leave(who, now=now),
}


def answer(file: Path, who: str | None, text: str, now: float) -> list[str]:
    """Return the bot's replies to a message. With no sender, only let time pass."""
    before = Room.from_dict(json.loads(file.read_bytes())) if file.exists() else Room(turn_limit=90)
    try:
        if who is None:
            room = before.tick(now=now)
        elif text.lower() in COMMANDS:
            room = COMMANDS[text.lower()](before, who, now)
        elif before.mover:
            room = before.move(who, text, now=now)
        else:
            return [f"Befehle: {', '.join(COMMANDS)}"]
    except (RoomError, pk.IllegalActionError, pk.ParseError) as error:
        return [f"@{who} {error.describe('de')}"]
    if room.records:
        records.write(room.records, file.with_suffix(".jsonl"), append=True)
        room = attrs.evolve(room, records=())
    if room != before:  # Stored before anyone hears of it, and never half written.
        with records.replacing(file, overwrite=True) as new:
            new.write(json.dumps(room.to_dict()).encode())
    view = room.view(None, now=now, since=before, language="de")
    said = [news["text"] for news in view["news"]]
    if game := view["game"]:
        said += [event["text"] for event in game["events"]]
        if room.mover and not room.bot_to_move and room.version > before.version:
            said.append(f"@{room.mover.name} {' / '.join(game['labels'].values())}?")
    return said


if __name__ == "__main__":
    file, inbox = Path([*sys.argv, "chat-room.json"][1]), queue.Queue[str]()
    chat = threading.Thread(target=lambda: [inbox.put(line) for line in sys.stdin], daemon=True)
    chat.start()
    while chat.is_alive() or not inbox.empty():
        try:
            who, _, text = (part.strip() for part in inbox.get(timeout=1).partition(":"))
        except queue.Empty:
            who, text = None, ""
        for line in answer(file, who, text, time.time()):
            print(line, flush=True)

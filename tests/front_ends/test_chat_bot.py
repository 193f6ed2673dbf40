"""The chat bot, which reads its room anew for every message."""

import pytest
from chat_bot import answer

from pickomino import records

from helpers import ROOT, output_of


@pytest.fixture
def say(tmp_path):
    return lambda who, text="", now=0: answer(tmp_path / "room.json", who, text, now)


def test_two_people_play_a_game_by_the_bots_own_words_and_start_another(say, tmp_path):
    assert say("Ann", "hallo")[0].startswith("Befehle: mitspielen")
    assert say("Ann", "mitspielen") + say("Bob", "Mitspielen") == [
        "Ann nimmt Platz",
        "Bob nimmt Platz",
    ]
    assert say("Bob", "start") == ["@Bob das kann nur der Gastgeber"]
    said = say("Ann", "start")
    assert say("Bob", "würfeln") == ["@Bob du bist nicht am Zug"]
    assert "ein Zug beginnt" in say("Ann", "take 21")[0]
    while said[-1].endswith("?"):
        who, _, offer = said[-1][1:-1].partition(" ")
        choices = offer.split(" / ")
        said = say(who, "Würfeln" if choices == ["Würfeln", "Fehlwurf"] else choices[-1])
    assert "gewinnt" in said[-1]
    assert say("Ann", "start") == ["@Bob Würfeln?"]
    say("Bob", "aufgeben")
    games = [
        (each.tags["round"], each.result.how) for each in records.read(tmp_path / "room.jsonl")
    ]
    assert games == [("1", "played"), ("2", "resigned")]


def test_a_bot_finishes_the_turn_of_someone_who_is_silent_and_the_host_is_succeeded(say):
    for who, text in [("Ann", "mitspielen"), ("Bob", "mitspielen"), ("Ann", "start")]:
        say(who, text)
    assert say(None, now=89) == []
    assert say(None, now=90) == ["Die Zeit für Ann ist um, also beendet ein Bot den Zug"]
    said = [line for _ in range(20) for line in say(None, now=91)]
    assert (said[0][:11], said[-1]) == ("Ann würfelt", "@Bob Würfeln?")
    assert say("Bob", "aufgeben", now=130) == ["Bob ist jetzt Gastgeber", "Bob gibt die Partie auf"]


@pytest.mark.subprocess
def test_it_survives_a_restart(tmp_path):
    script = ROOT / "examples" / "chat_bot.py"
    first = output_of(script, stdin="Ann: mitspielen\nAnn: bot\nAnn: start\n", cwd=tmp_path)
    assert first.endswith("Robo 1 nimmt Platz\n@Ann Würfeln?\n")
    assert output_of(script, stdin="Ann: würfeln\n", cwd=tmp_path).startswith("Ann würfelt")

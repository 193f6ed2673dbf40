"""The online table's words and declarations."""

import json
import re
from typing import get_args

import pytest
import write_page_types

import pickomino as pk
from pickomino import bots, events, rooms
from pickomino.web._refusals import STATIC, STATUS, Refusal, body_for

from helpers import ROOT


def words_in(language):
    """Return the page's words, and check that no key stands in two of its files."""
    files = [json.loads(path.read_bytes()) for path in (STATIC / "words" / language).iterdir()]
    words = {key: text for file in files for key, text in file.items()}
    assert len(words) == sum(map(len, files))
    return words


WORDS = {language: words_in(language) for language in pk.LANGUAGES}
PYTHON = "".join(path.read_text("utf-8") for path in STATIC.parent.glob("*.py"))
OWN_SENTENCES = [key.removeprefix("refused_") for key in WORDS["en"] if key.startswith("refused_")]


def test_the_page_has_all_its_words_in_every_language(web):
    source = "".join(path.read_text("utf-8") for path in STATIC.glob("*.*"))
    used = set(
        re.findall(r'(?:data-say=|data-label=|say\(|sayWithNodes\(|button\()"(\w+)"', source)
    )
    used |= {f"preset_{part}{name}" for name in pk.PRESETS for part in ("", "name_")}
    used |= {f"bot_{part}{name}" for name in bots.BOTS for part in ("", "name_")}
    used |= {f"bust_{why}" for why in get_args(events.BustReason) if why != "not_recorded"}
    used |= {f"dice_{face}" for face in pk.Face} | {f"number_{n}" for n in range(1, 13)}
    for name, values in web.get("/api/options").json()["options"].items():
        used.add(f"option_{name}")
        used |= {each if each in ("true", "false") else f"option_{name}_{each}" for each in values}
    assert used <= set(WORDS["en"])
    gaps = {
        tag: {key: set(re.findall(r"\{\w+\}", str(text))) for key, text in each.items()}
        for tag, each in WORDS.items()
    }
    assert all(each == gaps["en"] for each in gaps.values())


def test_every_reason_has_a_status_a_sentence_and_a_place_in_the_manual():
    raised = set(re.findall(r'(?:Refusal|RoomError)\("(\w+)"', PYTHON))
    assert raised | set(get_args(rooms.RoomReason)) == set(STATUS)
    assert set(re.findall(r'words="(\w+)"', PYTHON)) <= set(OWN_SENTENCES)
    assert set(STATUS) - {*OWN_SENTENCES, *get_args(rooms.RoomReason)} == {"unreadable"}
    manual = (ROOT / "docs" / "web.md").read_text("utf-8")
    for reason, status in STATUS.items():
        assert re.search(rf"^\| {status} \|.*`{reason}`", manual, re.MULTILINE), reason


@pytest.mark.parametrize(
    "error",
    [
        *(
            Refusal(each, "In English.", limit=1, turns=1, seconds=1, bot="", bots="", cause="")
            for each in OWN_SENTENCES
        ),
        *map(rooms.RoomError, get_args(rooms.RoomReason)),
        pk.PickominoError("In English."),
    ],
    ids=lambda error: getattr(error, "reason", "any other"),
)
def test_every_refusal_is_said_in_each_language(error):
    assert len({body_for(error, language)["message"] for language in pk.LANGUAGES}) == 4


@pytest.mark.parametrize(
    "upload",
    [
        "",
        "no game at all",
        "players: Ann",
        "players: Ann, Bob\n1. dance",
        "players: Ann, Bob\n1. take 99",
        "players: Ann, Bob\nrules: dice=99",
        '{"format": "pickomino-game"}',
        "{",
        b"\xff\xfe\x00\x81\x00",
    ],
)
def test_a_faulty_upload_is_refused_in_each_language(web, upload):
    answers = [web.post(f"/api/replay?language={tag}", content=upload) for tag in pk.LANGUAGES]
    assert {answer.status_code for answer in answers} == {422}
    english, *others = (answer.json()["message"] for answer in answers)
    assert len({english, *others}) == 4
    assert not re.search(r"\b(the|a game|not|cannot|must|line)\b", " ".join(others))


def test_the_declarations_are_up_to_date():
    written = write_page_types.FILE.read_text("utf-8")
    assert written == write_page_types.declarations(), "run make wire"

"""The French of the catalogue and of the page addresses people as "vous", never as "tu"."""

import json
import re

from babel.messages import pofile

from helpers import ROOT

PACKAGE = ROOT / "src" / "pickomino"
PRONOUNS = r"\b(tu|te|toi|ton|ta|tes)\b"
# Advice starts a clause with one of these verbs. They are in the form for "tu".
COMMANDS = (
    r"[:;,.]\s+(ou |et )?(ajoute|choisis|clique|corrige|donne|écris|enregistre|essaie|indique"
    r"|laisse|mets|nomme|ouvre|supprime|utilise|vérifie)\b"
)


def test_no_french_sentence_says_tu():
    with (PACKAGE / "locale" / "fr" / "LC_MESSAGES" / "pickomino.po").open("rb") as file:
        sentences = [str(message.string) for message in pofile.read_po(file)]
    for path in (PACKAGE / "web" / "static" / "words" / "fr").iterdir():
        sentences += map(str, json.loads(path.read_bytes()).values())
    assert len(sentences) > 500
    familiar = re.compile(f"{PRONOUNS}|{COMMANDS}", re.IGNORECASE)
    assert [sentence for sentence in sentences if familiar.search(sentence)] == []

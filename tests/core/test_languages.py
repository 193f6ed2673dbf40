import gettext
import locale
import string

import pytest
import update_catalogues as catalogues

import pickomino as pk
from pickomino import events, svg

from helpers import refused

TRANSLATED = pytest.mark.parametrize("language", ["de", "nl", "fr"])
NAMES = ["Ann", "Bob", "Cy"]


def gaps(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_languages():
    assert pk.LANGUAGES == ("en", "de", "nl", "fr")


@pytest.mark.slow
@TRANSLATED
def test_every_sentence_is_translated_with_the_same_gaps_and_compiled(language):
    catalogue = catalogues.read(language)
    with catalogues.po_file(language).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    wanted = [message.id for message in catalogues.sentences() if message.id]
    assert len(wanted) > 90
    assert {message.id for message in catalogue if message.id} == set(wanted)
    for english in wanted:
        translations = forms(catalogue[english].string)
        assert all(translations), english
        assert all(gaps(each) == gaps(forms(english)[0]) for each in translations), english
        if isinstance(english, str):
            assert [compiled.gettext(english)] == translations, "run make catalogues"
        else:
            assert len(translations) == catalogue.num_plurals
            assert {compiled.ngettext(*english, n) for n in range(100)} == set(translations)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["0 worms", "1 worm", "2 worms"]),
        ("de", ["0 Würmer", "1 Wurm", "2 Würmer"]),
        ("nl", ["0 wormen", "1 worm", "2 wormen"]),
        ("fr", ["0 ver", "1 ver", "2 vers"]),
    ],
)
def test_plurals(language, words):
    picture = svg.render(pk.State.setup([[], [21], [25], []], player=3), language=language)
    assert all(f">{each}<" in picture for each in words)


@pytest.mark.parametrize(
    ("tag", "sentence"),
    [
        ("de-AT", "Ann nimmt die 24"),
        (" DE", "Ann nimmt die 24"),
        ("nl_BE.UTF-8", "Ann pakt 24"),
        ("fr", "Ann prend le 24"),
        *((tag, "Ann takes 24") for tag in ("en-GB", "es", "dea", "", "../de")),
    ],
)
def test_a_tag_means_its_language_and_an_unknown_one_english(tag, sentence):
    assert events.Took(player=0, tile=24).describe(NAMES, tag) == sentence


def test_no_global_setting_is_read_or_changed(monkeypatch):
    before = locale.setlocale(locale.LC_ALL), gettext.textdomain()
    monkeypatch.setenv("LANGUAGE", "de")
    took = events.Took(player=0, tile=24)
    assert (took.describe(NAMES, "nl"), took.describe(NAMES)) == ("Ann pakt 24", "Ann takes 24")
    assert (locale.setlocale(locale.LC_ALL), gettext.textdomain()) == before


@TRANSLATED
def test_every_event_is_translated_and_names_stay_text(language):
    names = ["{tile}", "%s {0}", "Cy"]
    for event in [
        events.Rolled(player=0, dice=pk.Dice("4W")),
        events.Kept(player=0, face=pk.Face.WORM, count=2),
        events.Took(player=0, tile=24),
        events.Stole(player=0, tile=24, victim=1),
        events.Busted(player=0, reason="no_worm"),
        events.Busted(player=0, reason="not_recorded"),
        events.Returned(player=0, tile=24),
        events.Flipped(player=0, tile=24),
        events.Ruled(player=0, rule="fat-worms"),
        events.GameOver(scores=(2, 1, 0), winners=(0,)),
        events.GameOver(scores=(2, 2, 0), winners=(0,)),
        events.GameOver(scores=(2, 2, 2), winners=(0, 1, 2)),
    ]:
        assert event.describe(names) != event.describe(names, language)
        assert "{tile}" in event.describe(names, language)


def test_the_end_of_a_game_in_words():
    tied = events.GameOver(scores=(4, 4, 1), winners=(1,))
    assert tied.describe(NAMES) == "Bob wins with 4 worms: the highest tile breaks the tie"
    shared = events.GameOver(scores=(0, 0, 0), winners=(0, 1, 2))
    assert shared.describe(NAMES) == "Ann, Bob and Cy share the win with 0 worms"


def test_a_language_is_a_string():
    with refused(TypeError, "the language must be a str, not NoneType"):
        events.Took(player=0, tile=24).describe(NAMES, None)


def test_the_table_as_text_in_another_language():
    state = pk.State.setup([[], [25]], grill=[21], kept="W4", thrown="111225")
    game = pk.Game.from_state(state, names=["Ann", "Bob"])
    assert (state.describe(), game.describe()) == (str(state), str(game))
    assert game.describe("de").splitlines()[2:] == [
        "> Ann (0 Würmer): -",
        "  Bob (2 Würmer): 25",
        "Beiseitegelegt: 4W (Summe 9)",
        "Gewürfelt: 111225",
    ]
    assert "> Spieler 1 (0 Würmer): -" in state.describe("de")

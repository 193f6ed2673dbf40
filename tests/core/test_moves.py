"""What we write, we read."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import events, testing, wire

from helpers import refused

NAMES = ["Zoë", "van Dijk", "Bob, Jr.", "Anna Lena", "Anna", "O'Neill", "李"]
CHOOSING = pk.State.setup([[], [26]], kept="WWWW33")
THROWN = pk.State.setup([[], []], kept="1", thrown="12445WW")
ROLLING = pk.State.setup([[], []], kept="1122", rolling=True)
SHEET = pk.Game.from_state(
    pk.State.setup([[21], [26], [30]]), names=NAMES[:3], manual_dice=True, optional_dice=True
)


@given(testing.states(), st.booleans())
def test_each_text_label_and_sentence_reads_back_as_its_move(state, is_a_sheet):
    names = NAMES[: len(state.stacks)]
    game = pk.Game.from_state(state, names=names, manual_dice=True, optional_dice=is_a_sheet)
    for action in game.legal_actions()[:20]:
        happened = game.apply(action).last_events
        for language in pk.LANGUAGES:
            texts = [str(action), *(event.describe(names, language) for event in happened[:1])]
            if not game.is_chance():
                texts.append(wire.view(game, language=language)["labels"][str(action)])
            for text in texts:
                assert pk.parse_move(game, text) == pk.parse_move(game, text.upper()) == action


@pytest.mark.parametrize("language", pk.LANGUAGES)
@pytest.mark.parametrize("reason", ["dead_throw", "no_worm", "declined_steal", "no_tile"])
def test_a_bust_reads_back_with_each_cause(language, reason):
    sentence = events.Busted(player=0, reason=reason).describe(NAMES, language)
    assert pk.parse_move(SHEET, sentence) == pk.Bust()


@given(testing.states(), st.text("abeklprstw2456 ,", max_size=9) | st.text())
def test_any_text_gives_a_legal_action_or_an_error_in_each_language(state, text):
    try:
        action = pk.parse_move(state, text)
    except (pk.ParseError, pk.IllegalActionError) as error:
        sentences = {pickle.loads(pickle.dumps(error)).describe(tag) for tag in pk.LANGUAGES}
    else:
        assert action in state.legal_actions()
        return
    assert len(sentences) == 4
    assert "das lässt sich nicht lesen" not in sentences


@pytest.mark.parametrize(
    ("game", "texts", "action"),
    [
        (CHOOSING, ["25", "take", "T", " nehmen ", "nimm die 25!"], pk.Take(25)),
        (CHOOSING, ["26", "s", "st", "steal", "klaut", "pak 26 af"], pk.Steal(26)),
        (CHOOSING, ["r", "ro", "throw", "WÜRFELN", "wurfeln"], pk.Roll()),
        (THROWN, ["4", "44", "keep 44", "4 4"], pk.Keep(4)),
        (THROWN, ["w", "WW", "6", "worm", "keep worms", "Wurm", "garder les vers"], pk.Keep("W")),
        (ROLLING, ["445W", "w 4 5 4", "throw 4456", "4,4,5,W"], pk.Throw("445W")),
        (pk.State.setup([[], []], kept="WWWW4"), ["stop", "stoppen"], pk.Take(24)),
        (pk.State.setup([[], []], kept="WWWW11"), ["22"], pk.Take(22)),
        (pk.State.setup([[], []], kept="55"), ["stop", "b"], pk.Bust()),
        (pk.State.setup([[], []], kept="1", thrown="1111112"), ["", "keep", "k"], pk.Keep(2)),
        (SHEET, ["26", "Zoe: 26", "takes 26 from Van Dijk"], pk.Steal(26)),
        (pk.new_game(["24", "Take"]), ["roll", ""], pk.Roll()),
    ],
)
def test_short_cuts(game, texts, action):
    assert [pk.parse_move(game, text) for text in texts] == [action] * len(texts)


@pytest.mark.parametrize(
    ("game", "text", "action", "reason"),
    [
        (CHOOSING, "24", pk.Take(24), "higher_tile_available"),
        (CHOOSING, "take 999", pk.Take(999), "not_on_grill"),
        (CHOOSING, "Fehlwurf", pk.Bust(), "tile_available"),
        (CHOOSING, "5", pk.Keep(5), "nothing_thrown"),
        (THROWN, "1", pk.Keep(1), "face_already_kept"),
        (THROWN, "24", pk.Take(24), "must_keep"),
        (ROLLING, "24", pk.Throw("24"), "wrong_dice_count"),
        (SHEET, "21", pk.Take(21), "not_on_grill"),
        (SHEET.state, "24", pk.Take(24), "must_roll"),
    ],
)
def test_words_that_name_an_illegal_action_raise_its_error(game, text, action, reason):
    with pytest.raises(pk.IllegalActionError) as caught:
        pk.parse_move(game, text)
    assert (caught.value.action, caught.value.reason) == (action, reason)


@pytest.mark.parametrize(
    "text",
    ["dance", "keep", "take 0", "take 1000", "take 25 26", "take bust", "roll 25x", "keep 7", "99"],
)
def test_words_that_name_none_list_the_choices(text):
    choices = "choose one of Roll, Steal 26, Take 25"
    with refused(pk.ParseError, f"{text!r} is not a move here: {choices}"):
        pk.parse_move(CHOOSING, text)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (CHOOSING, "stop", "choose one of: Steal 26, Take 25"),
        (CHOOSING, "", "choose one of: Roll, Steal 26, Take 25"),
        (THROWN, "keep 45", "'45' is not all the dice of one face: write the face kept once"),
        (ROLLING, "", "type the 4 dice that were thrown"),
        (pk.State.setup([[], [21]], grill=[]), "take", "the game is over"),
        (SHEET, "van Dijk takes 24", "it is the turn of 'Zoë', not 'van Dijk'"),
        (SHEET, "steal 26 from Bob, Jr.", "'van Dijk' holds 26, not 'Bob, Jr.'"),
    ],
)
def test_other_faults(game, text, message):
    with refused(pk.ParseError, message):
        pk.parse_move(game, text)


def test_a_name_that_two_players_share_or_too_long_a_text_names_nothing():
    game = pk.new_game(["Bob", "bob"])
    assert pk.parse_move(game, "roll" + "." * 496) == pk.Roll()
    for text in ("Bob rolls", "roll" + "." * 497):
        with pytest.raises(pk.ParseError, match="is not a move here"):
            pk.parse_move(game, text)


def test_the_choices_come_in_the_language_of_the_player():
    with pytest.raises(pk.ParseError) as caught:
        pk.parse_move(CHOOSING, "stop")
    assert caught.value.describe("de") == "zur Wahl stehen: 26 stibitzen, 25 nehmen"
    assert (caught.value.line, caught.value.game) == (None, None)


def test_wrong_types():
    with refused(TypeError, "the game must be a Game or a State, not str"):
        pk.parse_move("roll", CHOOSING)
    with refused(TypeError, "the move must be a str, not int"):
        pk.parse_move(CHOOSING, 25)


@pytest.mark.parametrize(("text", "verb"), [("tak 25", "take"), ("die 25 nehmn", "nehmen")])
def test_a_mistyped_verb_gets_a_hint(text, verb):
    with pytest.raises(pk.ParseError, match=f"Take 25; did you mean '{verb}'"):
        pk.parse_move(CHOOSING, text)

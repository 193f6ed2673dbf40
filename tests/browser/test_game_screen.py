"""The game screen as a newcomer meets it: the guide, the layout, slips of the finger, the end."""

import re

import pytest
from playwright.sync_api import expect

import pickomino as pk
from pickomino import referee

from helpers.pages import (
    LAST_TILE,
    button,
    click,
    give_up_the_turn,
    has_seats,
    says,
    sit_down,
    unfold_lobby,
)
from helpers.web import store, table_with

NO_WORM_YET = pk.State.setup([[22, 29], []], grill=[21, 34], kept="44")
# The star is a pseudo-element, so its box is worked out from its style.
STAR_AND_TILE = """(tile) => {
    const star = getComputedStyle(tile, "::after");
    return { top: parseFloat(star.top), height: tile.getBoundingClientRect().height };
}"""


def top_of(page, part):
    return page.locator(part).evaluate("(node) => node.getBoundingClientRect().top + scrollY")


def test_how_to_play_opens_with_the_goal_and_a_turn_that_the_rules_allow(server, visit):
    server.start()
    page = visit(phone=True)
    says(page, "#welcome", "the most worms")
    button(page, "How to play").click()
    says(page, "#how-to-play .goal", "Collect the most worms.")
    expect(page.locator("#how-to-play .goal")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rule-differences")).to_be_hidden()
    expect(page.locator("#rule-book li")).to_have_text(list(referee.rule_book("standard").values()))
    assert top_of(page, ".goal") < top_of(page, "ol.guide") < top_of(page, "#rule-book")

    def faces(pieces):
        return "".join(pieces.evaluate_all("(dice) => dice.map((die) => die.src.at(-1))"))

    *throws, ending = page.locator("ol.guide li").all()
    game = pk.new_game(2, manual_dice=True)
    for step in throws:
        thrown, kept = faces(step.locator("img")), faces(step.locator(".chosen img"))
        for action in ("roll", f"throw {thrown}", f"keep {kept[0]}"):
            game = game.apply(pk.parse_action(action))
        expect(step).to_contain_text(str(game.state.total))
    assert sorted(faces(ending.locator(".dice img"))) == sorted(str(game.state.kept))
    assert game.apply(pk.Take(27)).scores()[0] == 2
    expect(ending.get_by_role("img", name="27, 2 worms")).to_be_visible()


@pytest.mark.parametrize("language", ["de", "fr"])
def test_how_to_play_is_within_reach_on_a_phone_and_names_other_rules(table, visit, language):
    state = pk.State.setup([[], []], rules=pk.Rules(dice=9))
    page = visit(table(state), "Ann", phone=True, locale=language)
    unfold_lobby(page)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#status")).not_to_be_in_viewport()
    expect(page.locator("#open-how-to-play")).to_be_in_viewport(ratio=1)
    assert page.locator("header").bounding_box()["height"] < 45  # It has one line.
    page.locator("#open-how-to-play").click()
    says(page, "#rule-differences li", re.compile(r"(Würfel|Dés\s): 9"))


def test_during_play_the_forms_are_folded_away_and_the_log_has_the_room(lobby, visit):
    page = visit(lobby(2), "Ann")
    expect(page.locator("#local-only")).to_be_visible()
    says(page, "#lobby", "the most worms")
    button(page, "Start the game").click()
    says(page, "#note", "The most worms win.")
    for part in ("#join", "#add-bot", "#link", "#local-only"):
        expect(page.locator(part)).to_be_hidden()
    assert page.locator("#log").bounding_box()["height"] > page.viewport_size["height"] * 0.6
    expect(page.locator("#lobby-summary")).to_be_in_viewport(ratio=1)
    expect(unfold_lobby(page).locator("#link")).to_be_visible()


def test_a_game_ends_on_a_panel_of_the_places(table, visit):
    # Ann's 21 brings her to 4 worms. Cleo has 7, and Bob has 1.
    key = table(pk.State.setup([[29], [22], [30, 33]], grill=[21], kept="WWWW1"))
    ann, bob = visit(key, "Ann", phone=True), visit(key, "Bob")
    expect(ann.locator("#result")).to_be_hidden()
    click(ann, "take 21")
    says(ann, "#status", "Cleo wins with 7 worms.")
    expect(ann.locator("#result li")).to_have_text(["Cleo: 7 worms", "Ann: 4 worms", "Bob: 1 worm"])
    for part in ("#result", "#rematch"):
        expect(ann.locator(part)).to_be_in_viewport(ratio=1)
    says(bob, "#result", "Ann is the host")
    button(ann, "Rematch").click()
    expect(bob.locator("#result")).to_be_hidden()


def test_while_a_roll_is_possible_no_slip_of_the_finger_busts(table, visit):
    page = visit(table(NO_WORM_YET), "Ann", phone=True, has_touch=True)
    cost = "A bust would cost you tile 29. It would turn 34 face down."
    expect(page.locator("#note")).to_have_text(f"You need a worm to win a tile. {cost}")
    expect(page.locator("#moves .main")).to_have_text(["Roll"])
    expect(page.locator(".at-stake, #note.alarm")).to_have_count(0)
    place = button(page, "Give up the turn").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
        page.wait_for_timeout(500)  # So the second is not dropped as part of a double tap.
    page.keyboard.press("Escape")
    click(page, "bust")
    says(page, "#confirmation", cost)
    page.keyboard.press("Enter")  # The focus is on Cancel.
    expect(page.locator("#confirmation")).to_have_count(0)
    says(page, "#status", "Your turn, Ann")
    expect(page.locator("#log")).to_be_empty()
    give_up_the_turn(page)
    says(page, "#last-turn", "Ann returns 29. Ann turns 34 face down.")


def test_the_question_about_a_bust_goes_when_the_turn_does(server, table, visit):
    page = visit(key := table(NO_WORM_YET), "Ann")
    click(page, "bust")
    expect(page.locator("#confirmation")).to_be_visible()
    server.post(f"rooms/{key}/hand-over", {"seat": 1, "bot": "greedy"}, secret="Ann")
    expect(page.locator("#confirmation")).to_have_count(0)


@pytest.mark.parametrize(("language", "width"), [("de", 375), ("fr", 375), ("fr", 1100)])
def test_nothing_moves_in_the_course_of_a_turn(table, visit, language, width):
    state = pk.State.setup([[22, 29], []], grill=[21, 34], thrown="112345WW")
    page = visit(table(state), "Ann", locale=language)
    page.set_viewport_size({"width": width, "height": 667})
    expect(page.locator("#dice .legal")).to_have_count(6)
    layouts, notes = set(), set()
    while page.locator("#headline.your-turn").count():
        layouts.add((top_of(page, "#remarks"), top_of(page, "#players")))
        notes.add(page.locator("#note").text_content())
        assert page.locator("#remarks").evaluate("(box) => box.scrollHeight <= box.clientHeight")
        move = page.query_selector("#dice .legal, #moves .main")
        move.evaluate("(button) => button.click()")
        move.wait_for_element_state("hidden")
    layouts.add((top_of(page, "#remarks"), top_of(page, "#players")))
    assert len(notes) > 2  # It was empty, and has said at least two things.
    assert len(layouts) == 1


def test_the_star_leaves_a_tiles_number_free(table, visit):
    page = visit(table(pk.State.setup([[], []], kept="4444WWW")), "Ann", phone=True, script="")
    star = page.locator("#grill .starred").evaluate(STAR_AND_TILE)
    assert star["top"] > star["height"] / 2  # The number is in the upper half.


@pytest.mark.parametrize(
    ("dice", "action", "pictured", "words"),
    [
        ({"kept": "444", "thrown": "13355"}, "keep 4", None, "been kept already"),
        ({"kept": "444", "thrown": "13355"}, "take 21", "one 1, two 3s, and two 5s", "take 21"),
        ({"kept": "444WWW", "thrown": "25"}, "take 25", "one 2 and one 5", "take 25"),
    ],
)
def test_a_ruling_pictures_a_throw_without_a_worm_and_leaves_a_tile_a_number(
    table, visit, dice, action, pictured, words
):
    page = visit(table(pk.State.setup([[], []], **dice)), "Ann")
    click(page, action)
    says(page, "#notice", words)
    pictures = page.locator("#notice .throw")
    labels = pictures.evaluate_all("(all) => all.map((each) => each.title)")
    assert labels == ([pictured] if pictured else [])
    expect(page.locator("#notice")).not_to_contain_text("13355")


def test_start_says_why_it_is_disabled(lobby, visit):
    page = visit(lobby(1), "Ann")
    start = button(page, "Start the game")
    expect(start).to_be_disabled()
    expect(start).to_have_accessible_description(re.compile("needs at least two players"))
    says(page, "#waiting", "add a bot")
    button(page, "Add the bot").click()
    expect(start).to_be_enabled()
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_second_person_of_the_same_name_is_refused_in_words(lobby, visit):
    page = visit(lobby(1), "Ann")
    has_seats(page, "Ann")
    sit_down(page, "Bob")
    has_seats(page, "Ann", "Bob")
    page.locator("#name").fill("Bob")
    page.keyboard.press("Enter")
    says(page, "#notice", "name")
    has_seats(page, "Ann", "Bob")


def test_a_name_keeps_its_small_letters_at_the_start_of_a_sentence(server, visit):
    store(server.data, made := table_with(pk.Game.from_state(LAST_TILE, names=["ann", "iBob"])))
    server.start()
    page = visit(made.key, "ann")
    click(page, "take 21")
    says(page, "#last-turn", "ann takes 21.")
    says(page, "#status", "iBob wins")


def test_the_widest_names_fit_a_phone_after_a_game_and_in_its_replay(server, visit):
    names = ["W" * 24, "M" * 24]
    store(server.data, made := table_with(pk.Game.from_state(LAST_TILE, names=names)))
    server.start()
    page = visit(made.key, names[0], phone=True)
    click(page, "take 21")
    expect(page.locator("#review table")).to_be_visible()
    page.locator("#lobby-summary").click()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Game 1").click()
    expect(page.locator("#replay-review table")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

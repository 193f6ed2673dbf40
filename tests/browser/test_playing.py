"""Playing at the online table in headless Chromium, with several separate visitors."""

import re

import pytest
from playwright.sync_api import expect

import pickomino as pk
from pickomino import arena, records, referee

from helpers.pages import (
    FOR_TWO,
    LAST_TILE,
    MIDGAME,
    button,
    click,
    confirm,
    give_up_the_turn,
    held_back,
    resign,
    says,
    unfold_lobby,
)
from helpers.web import store, table_with

HTML = "<img src=x onerror=f()>"
SMALLEST_TEXT = """(part) => {
    const texts = document.createTreeWalker(document.querySelector(part), NodeFilter.SHOW_TEXT);
    const sizes = [];
    while (texts.nextNode()) {
        const node = texts.currentNode.parentElement;
        sizes.push(parseFloat(getComputedStyle(node).fontSize) * (node.getCTM?.().a ?? 1));
    }
    return sizes.length && Math.min(...sizes);
}"""

CONTRAST = """(part) => {
    const style = getComputedStyle(document.querySelector(part));
    const [text, ground] = [style.color, style.backgroundColor].map((colour) => {
        const linear = (channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4;
        const [r, g, b, alpha] = colour.match(/\\d+/g).map(linear);
        return alpha === undefined ? 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05 : NaN;
    });
    return text / ground;
}"""


def focused(page):
    return page.locator(":focus")


def test_friends_join_play_to_the_end_review_and_play_again(server, visit):
    server.start()
    ann = visit()
    ann.get_by_label("Your name").first.fill(HTML)
    ann.locator('[name="rules"][value="quick"]').check()
    ann.get_by_role("button", name="Open the table").click()
    expect(ann.get_by_role("button", name="Start the game")).to_be_disabled()
    key = ann.locator("#link").input_value().partition("#")[2]

    bob = visit(key, phone=True, locale="de-AT")
    bob.locator("#name").fill(HTML.upper())
    bob.get_by_role("button", name="Platz nehmen").click()
    expect(bob.locator("#notice")).to_contain_text("heißt schon so")
    bob.locator("#name").fill("Bob")
    bob.get_by_role("button", name="Platz nehmen").click()
    expect(bob.locator("#seats")).to_contain_text("Bob du")
    ann.locator("#bot").select_option("greedy")
    ann.get_by_role("button", name="Add the bot").click()
    expect(bob.locator("#seats li")).to_have_count(3)
    ann.get_by_role("button", name="Start the game").click()

    watcher = visit(key, locale="fr")
    expect(watcher.locator("#status")).to_have_text(f"C\u2019est à {HTML} de jouer")
    expect(watcher.locator("#players")).to_contain_text("robot (Gourmand)")
    expect(watcher.locator("#rules-in-force")).to_contain_text("Rapide")
    ann.get_by_role("button", name="Roll", exact=True).click()
    expect(bob.locator("#log")).to_contain_text(f"{HTML} würfelt")
    unfold_lobby(ann).get_by_role("button", name="Let a bot play this seat").click()
    expect(bob.get_by_role("button", name="Meinen Platz wieder einnehmen")).to_be_visible()

    for page in (bob, watcher):
        page.goto("about:blank")  # They come back for the end, which spares drawing every move.
    ann.get_by_label("Fast bots").check()
    ann.locator("#show-hints").uncheck()
    ann.locator("#dice .legal").last.focus()
    for _ in range(12):
        move = ann.wait_for_selector("#tray [data-action]:focus")
        move.press("Enter")
        move.wait_for_element_state("hidden")
    button(ann, "Let a bot play for me").click()
    ann.wait_for_selector("#rematch", timeout=120_000)
    for page in (bob, watcher):
        page.go_back()
    for page, word in [(ann, "Review"), (bob, "Analyse"), (watcher, "Analyse")]:
        says(page, "#review h2", word)
        expect(page.locator("#review table")).to_be_visible()
        assert page.locator('img[src="x"]').count() == 0
    with ann.expect_download() as download:
        ann.get_by_role("button", name="Download the record").click()
    game = records.load(download.value.path())
    assert (game.is_terminal(), game.seed, game.names) == (True, None, (HTML, "Bob", "Robo 1"))

    button(ann, "Take my seat back").click()
    expect(ann.locator("#standing")).to_be_hidden()
    ann.get_by_role("button", name="Rematch").click()
    expect(bob).to_have_title(re.compile("^▶ .*Bob"))  # He opens it, and no bot plays for him now.
    expect(ann.locator("#status")).to_have_text("Bob is to move")
    expect(watcher.locator("#review")).to_be_hidden()


def test_several_people_share_one_screen(server, visit):
    server.start()
    page = visit(phone=True)
    page.get_by_label("Your name").first.fill("Ann")
    page.keyboard.press("Enter")
    page.get_by_label("Another person on this screen").fill("Bob")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start the game").click()
    says(page, "#status", "Your turn, Ann")
    expect(page.locator("#status")).to_be_in_viewport()
    page.keyboard.press("Enter")
    says(page, "#hints", "★ Keep")  # Since “Allow hints” was ticked.
    page.locator("#dice .legal").first.click()
    give_up_the_turn(page)
    expect(page.locator("#status")).to_have_text("Your turn, Bob")


def test_a_piece_that_cannot_be_chosen_says_why_and_the_notice_stays(table, visit):
    key = table(MIDGAME)
    ann, bob = visit(key, "Ann"), visit(key, "Bob", locale="nl")
    click(bob, "take 21")
    expect(bob.locator("#notice")).to_contain_text("Je bent niet aan de beurt")
    ann.locator('#dice [data-action="keep W"]').click()
    expect(ann.locator("#notice")).to_contain_text("been kept already this turn")
    expect(ann.locator("#notice")).not_to_contain_text(re.compile(r"T2|\bW\b"))
    expect(ann.locator("#notice").get_by_role("img", name="one worm")).to_have_count(2)
    button(ann, "See the rule in “How to play”").click()
    expect(ann.locator(".cited:focus")).to_have_text(referee.rule_book("standard")["T2"])
    expect(ann.locator(".cited")).to_be_in_viewport()
    ann.keyboard.press("Escape")
    click(ann, "keep 5")
    expect(bob.locator("#log")).to_contain_text("Ann legt één 5 opzij")
    expect(bob.locator("#notice")).to_be_visible()
    click(ann, "steal 26")
    expect(ann.locator("#notice")).to_contain_text("a steal needs exactly 26, and the total is 23")


def test_a_table_without_hints_offers_none(table, visit):
    page = visit(table(MIDGAME, hints=False), "Ann")
    expect(page.locator("#status")).to_have_text("Your turn, Ann")
    expect(page.locator("#show-hints")).to_be_hidden()


def test_the_keyboard_lands_on_the_likeliest_move_and_a_held_key_moves_once(table, visit):
    state = pk.State.setup([[], []], kept="WWWW", thrown="1245", rules="brettspielwelt")
    page = visit(table(state), "Ann")
    expect(focused(page)).to_have_attribute("data-action", "keep 5")
    page.keyboard.down("Enter")
    expect(focused(page)).to_have_attribute("data-action", "take 25")
    for _ in range(3):
        page.keyboard.down("Enter")  # Without an `up`, these are repeats.
    page.keyboard.up("Enter")
    page.wait_for_timeout(300)
    expect(page.locator("#log")).to_have_text("Ann keeps one 5")


def test_with_hints_on_the_focus_is_on_the_starred_move_and_never_on_a_losing_take(table, visit):
    behind = pk.State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    page = visit(table(behind), "Ann")
    says(page, "#note", "“Take 21” would end the game, won by Bob.")
    expect(focused(page)).to_have_attribute("data-action", "roll")
    hints = held_back(page, "hints", page.locator("#show-hints").check)
    page.keyboard.press("Enter")  # While they travel, it does nothing.
    hints.continue_()
    expect(page.locator(".starred:focus")).to_have_attribute("data-action", "roll")
    expect(page.locator("#log")).to_be_empty()
    page.keyboard.press("Enter")
    says(page, "#log", "Ann throws")


def test_a_hint_marks_its_piece_says_why_and_follows_the_game(table, visit):
    # After the worms, one die is left. It busts on a worm or a 4, and any other face wins a tile.
    state = pk.State.setup([[], []], kept="4444", thrown="1WWW")
    page = visit(table(state), "Ann")
    page.locator("#show-hints").check()
    expect(page.locator(".starred")).to_have_attribute("data-action", "keep W")
    says(page, "#hints li:first-child", "★ Keep three worms: ")
    says(page, "#hints li:first-child", "0% risk of a bust, likeliest tile 31 (100%)")
    click(page, "keep W")
    expect(page.locator("#grill .starred")).to_have_attribute("data-tile", "31")
    says(page, "#hints li:nth-child(2)", re.compile("Roll: .* 33% risk of a bust"))
    says(page, "#log", "Ann keeps three worms")


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ({"kept": "44WW", "thrown": "44WW"}, "A bust: all these faces are kept already."),
        ({"kept": "44445555"}, "A bust: no worm is kept."),
        ({"kept": "1111111W"}, "A bust: no tile is within reach."),
    ],
)
def test_a_bust_says_its_cause_and_cost_before_the_click(table, visit, dice, cause):
    page = visit(table(pk.State.setup([[22, 29], []], grill=[21, 34], **dice)), "Ann")
    cost = "29 goes back to the grill. 34 is turned face down."
    expect(page.locator("#tray #note")).to_have_text(f"{cause} {cost}")
    assert page.evaluate(CONTRAST, "#note") >= 7  # The level AAA of WCAG.
    expect(page.locator(".at-stake")).to_have_count(2)
    click(page, "bust")
    says(page, "#last-turn", "Ann returns 29. Ann turns 34 face down.")


@pytest.mark.parametrize("seats", [2, 7])
def test_the_grill_the_dice_all_top_tiles_and_the_last_turn_share_a_screen(table, visit, seats):
    stacks = [[22, 29], [24, 31, 26], [27], [], [21, 23], [33], [30]][:seats]
    state = pk.State.setup(stacks, grill=[25, 28, 32, 34], kept="11", player=seats - 1)
    key = table(state)
    give_up_the_turn(visit(key, "Bob" if seats == 2 else "Gus"))
    for phone in (True, False):
        page = visit(key, "Ann", phone=phone, locale="de")
        page.locator("#show-hints").check()
        if phone:
            click(page, "roll")
            click(page, "keep 1")  # Now the tray is at its fullest: two buttons, a cost and a hint.
        says(page, "#note", "Fehlwurf")
        expect(page.locator(".starred")).to_be_visible()
        page.evaluate("scrollTo(0, 0)")
        for part in ("#status", "#grill", "#tray", "#players", "#last-turn"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        says(page, "#players .player:first-child small", "du")
        if seats == 7:
            says(page, "#players .player:nth-child(2) small", "offline")
        expect(page.locator("#hints li:visible")).to_have_count(2)


@pytest.mark.parametrize("thrown", ["W", "112233445WWW"])
def test_one_die_or_twelve_fit_a_phone(table, visit, thrown):
    rules = pk.Rules(dice=len(thrown), tiles={5: 1})
    page = visit(table(pk.State.setup([[], []], rules=rules, thrown=thrown)), "Ann", phone=True)
    expect(page.locator("#dice img")).to_have_count(len(thrown))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    button(page, "Keep one worm" if thrown == "W" else "Keep three worms").click()
    expect(page.locator("#dice .unthrown")).to_have_count(len(thrown) - thrown.count("W"))


def test_the_review_is_legible_on_a_phone_and_has_the_visitors_own_moves(server, visit):
    game = arena.play(pk.new_game([*"ABCDEF", "Maximilianeundevangelina"], seed=3), ["greedy"] * 7)
    store(server.data, made := table_with(game))
    server.start()
    page = visit(made.key, "A", phone=True)
    expect(page.locator("#chart svg")).to_have_count(7)
    assert page.evaluate(SMALLEST_TEXT, "#review") >= 12
    says(page, "#review h3:first-of-type + .mistake-card", ": A gave up")
    expect(page.locator('#review th[scope="col"]')).to_have_text(
        ["Error rate", "Own luck", "Net luck"]
    )
    says(page, "#review", "Net luck is what all throws did")
    net_luck = page.locator("#review tr:has([scope=row]) td:last-child").all_inner_texts()
    shares = [int(each.removesuffix("%")) for each in net_luck]
    assert abs(sum(shares)) <= 3  # Each of the seven is rounded.
    assert max(shares) == shares[game.winners()[0]]
    expect(page.locator("#standings bdi")).to_have_count(7)
    lines = "(names) => names.map((name) => new Set([...name.getClientRects()].map(r => r.y)).size)"
    assert max(page.locator("bdi").evaluate_all(lines)) == 1  # No name is broken.
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_turn_has_a_clock_and_a_bot_finishes_it_when_time_is_up(server, table, visit):
    page = visit(key := table(MIDGAME), "Ann")
    unfold_lobby(page).locator("#turn-limit").select_option("30")
    says(page, "#clock", "0:2")
    server.post(f"rooms/{key}/turn-limit", {"seconds": 1}, secret="Ann")
    says(page, "#notice", "Time is up for Ann")
    says(page, "#last-turn", "Ann")


def test_resigning_ends_a_game_for_two_and_the_record_replays(table, visit):
    key = table(FOR_TWO)
    ann, bob = visit(key, "Ann"), visit(key, "Bob")
    resign(bob)
    says(ann, "#status", "Bob gave up. Ann wins as the last player in the game.")
    with bob.expect_download() as download:
        button(bob, "Download the record").click()
    assert next(records.read(download.value.path())).result.how == "resigned"
    bob.locator("#upload").set_input_files(download.value.path())
    expect(bob.locator("#lobby")).to_be_hidden()
    expect(
        bob.get_by_text(re.compile("Bob gave up. Ann wins")).locator("visible=true").first
    ).to_be_visible()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_throws_and_tiles_move_unless_motion_is_reduced(table, visit, motion, moves):
    page = visit(table(pk.State.setup([[], []], kept="WWWW5")), "Ann", reduced_motion=motion)
    page.evaluate("""() => {
        window.seen = new Set();
        addEventListener("animationstart", () => seen.add("dice"));
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...a) { seen.add("tile"); animate.apply(this, a) };
    }""")
    bob = visit(page.url.partition("#")[2], "Bob")
    click(page, "take 25")
    click(bob, "roll")
    expect(page.locator("#log")).to_contain_text("Bob throws")
    page.screenshot()  # It waits for a frame.
    assert page.evaluate("[...seen].sort()") == ["dice", "tile"] * moves


def test_a_tie_break_is_explained(table, visit):
    page = visit(table(LAST_TILE), "Ann")
    click(page, "take 21")
    expect(page.locator("#status")).to_contain_text(
        "Bob wins with 1 worm: the highest tile breaks the tie."
    )
    expect(page.locator("#review table")).to_be_visible()


def test_leaving_a_running_game_asks_first_and_a_wrong_link_says_so(table, visit):
    page = visit(table(MIDGAME), "Ann")
    expect(page.locator("#table")).to_be_visible()
    page.get_by_role("link", name="New game").click()
    button(page, "Cancel").click()
    expect(page.locator("#confirmation")).to_have_count(0)
    expect(page.locator("#table")).to_be_visible()
    page.get_by_role("link", name="New game").click()
    confirm(page)
    expect(page.locator("#home")).to_be_visible()
    expect(visit("gone").locator("#notice")).to_contain_text("There is no such table")

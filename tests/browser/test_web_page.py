"""The web example in headless Chromium, with several separate visitors."""

import contextlib

import pytest
from playwright.sync_api import expect
from store import Store
from tables import Seat, Table, owner_of

import pickomino as pk
from pickomino import records

from helpers import ROOT

HTML = "<img src=x onerror=f()>"
STACKS, GRILL = [[22, 29], [24, 31, 26], [27]], [21, 23, 25, 28, 30, 32, 33, 34]
MIDGAME = pk.State.setup(STACKS, grill=GRILL, kept="44WW", thrown="235W")


@pytest.fixture
def table(server):
    """Starts the server with one table, at which each player's name is their secret."""

    def start(state, names=("Ann", "Bob", "Cleo"), **options):
        names = names[: len(state.stacks)]
        game = pk.Game.from_state(state, names=names, seed=42)
        seats = tuple(Seat(name, owner_of(name)) for name in names)
        made = Table(rules="standard", seats=seats, host=seats[0].owner, game=game, **options)
        with contextlib.closing(Store(server.data)) as store:
            store.save(made)
        server.start()
        return made.key

    return start


def click(page, action):
    page.locator(f'[data-action="{action}"]').last.click()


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
    expect(watcher.locator("#players")).to_contain_text("robot (greedy)")
    expect(watcher.locator("#rules-in-force")).to_contain_text("quick")
    ann.get_by_role("button", name="Roll", exact=True).click()
    expect(bob.locator("#log")).to_contain_text(f"{HTML} würfelt")
    ann.get_by_role("button", name="Let a bot play this seat").click()
    expect(bob.get_by_role("button", name="Meinen Platz wieder einnehmen")).to_be_visible()

    ann.get_by_label("Fast bots").check()
    ann.locator("#dice .legal").last.focus()
    for _ in range(12):
        move = ann.wait_for_selector("#tray [data-action]:focus")
        move.press("Enter")
        move.wait_for_element_state("hidden")
    ann.evaluate(
        "import('/static/api.js').then((api) => api.askRoom('seats/0/bot', {bot: 'greedy'}))"
    )
    ann.wait_for_selector("#rematch", timeout=120_000)
    for page, word in [(ann, "Review"), (bob, "Analyse"), (watcher, "Analyse")]:
        expect(page.locator("#review h2")).to_have_text(word)
        assert page.locator('img[src="x"]').count() == 0
    with ann.expect_download() as download:
        ann.get_by_role("button", name="Download the record").click()
    game = records.load(download.value.path())
    assert (game.is_terminal(), game.seed, game.names) == (True, None, (HTML, "Bob", "greedy"))

    ann.evaluate("import('/static/api.js').then((api) => api.askRoom('seats/0/bot', {bot: null}))")
    ann.get_by_role("button", name="Rematch").click()
    expect(ann.locator("#status")).to_have_text(f"Your turn, {HTML}")
    expect(watcher.locator("#review")).to_be_hidden()


def test_several_people_share_one_screen(server, visit):
    server.start()
    page = visit(phone=True)
    page.get_by_label("Your name").first.fill("Ann")
    page.keyboard.press("Enter")
    page.get_by_label("Another person on this screen").fill("Bob")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start the game").click()
    click(page, "roll")
    page.locator("#dice .legal").first.click()
    page.locator("#moves button").nth(1).click()
    expect(page.locator("#status")).to_have_text("Your turn, Bob")


def test_a_piece_that_cannot_be_chosen_says_why_and_the_notice_stays(table, visit):
    key = table(MIDGAME)
    ann, bob = visit(key, secret="Ann"), visit(key, secret="Bob", locale="nl")
    click(bob, "take 21")
    expect(bob.locator("#notice")).to_contain_text("Je bent niet aan de beurt")
    ann.locator('#dice [data-action="keep W"]').click()
    expect(ann.locator("#notice")).to_contain_text("W has been kept already this turn")
    click(ann, "keep 5")
    expect(bob.locator("#log")).to_contain_text("Ann legt 5 opzij")
    expect(bob.locator("#notice")).to_be_visible()
    click(ann, "steal 26")
    expect(ann.locator("#notice")).to_contain_text("a steal needs exactly 26, and the total is 23")


def test_a_reload_a_dropped_line_or_a_restart_needs_no_click(server, table, visit):
    key = table(MIDGAME)
    ann, bob = visit(key, secret="Ann"), visit(key, secret="Bob")
    ann.locator("#show-hints").check()
    ann.locator("#language").select_option("de")
    expect(ann.locator("#hints li").first).to_contain_text("★ 5 beiseitelegen")
    server.kill()
    expect(bob.locator("#offline")).to_be_visible()
    click(ann, "keep 5")
    expect(ann.locator("#notice")).to_contain_text("nicht erreichbar")
    server.start()
    expect(bob.locator("#offline")).to_be_hidden()
    click(ann, "keep 5")
    expect(bob.locator("#log")).to_have_text("Ann keeps 5")


def test_a_table_without_hints_offers_none(table, visit):
    page = visit(table(MIDGAME, hints=False), secret="Ann")
    expect(page.locator("#status")).to_have_text("Your turn, Ann")
    expect(page.locator("#show-hints")).to_be_hidden()


def test_the_keyboard_lands_on_the_likeliest_move_and_a_held_key_moves_once(table, visit):
    state = pk.State.setup([[], []], kept="WWWW", thrown="1245", rules="brettspielwelt")
    page = visit(table(state), secret="Ann")
    expect(focused(page)).to_have_attribute("data-action", "keep 5")
    page.keyboard.down("Enter")
    expect(focused(page)).to_have_attribute("data-action", "take 25")
    for _ in range(3):
        page.keyboard.down("Enter")  # Without an `up`, these are repeats.
    page.keyboard.up("Enter")
    page.wait_for_timeout(300)
    expect(page.locator("#log")).to_have_text("Ann keeps 5")


def test_on_a_phone_the_grill_and_the_dice_share_the_screen(table, visit):
    key = table(MIDGAME)
    page, desktop = visit(key, secret="Ann", phone=True), visit(key, secret="Ann")
    for each in (page, desktop):
        each.locator("#show-hints").check()
        expect(each.locator("#hints li")).to_have_count(3)
    page.evaluate("scrollTo(0, 0)")
    for part in ("#grill", "#tray"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_throws_and_tiles_move_unless_motion_is_reduced(table, visit, motion, moves):
    page = visit(table(pk.State.setup([[], []], kept="WWWW5")), secret="Ann", reduced_motion=motion)
    page.evaluate("""() => {
        window.seen = new Set();
        addEventListener("animationstart", () => seen.add("dice"));
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...a) { seen.add("tile"); animate.apply(this, a) };
    }""")
    bob = visit(page.url.partition("#")[2], secret="Bob")
    click(page, "take 25")
    click(bob, "roll")
    expect(page.locator("#log")).to_contain_text("Bob throws")
    page.screenshot()  # It waits for a frame.
    assert page.evaluate("[...seen].sort()") == ["dice", "tile"] * moves


def test_a_tie_break_is_explained(table, visit):
    page = visit(table(pk.State.setup([[], [22]], grill=[21], kept="WWWW1")), secret="Ann")
    click(page, "take 21")
    expect(page.locator("#status")).to_contain_text(
        "Won by Bob: level on worms, so the highest tile"
    )
    expect(page.locator("#review table")).to_be_visible()


def test_leaving_a_running_game_asks_first_and_a_closed_table_says_so(table, visit):
    page = visit(table(MIDGAME), secret="Ann")
    expect(page.locator("#table")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("link", name="New game").click()
    expect(page.locator("#table")).to_be_visible()
    page.route(
        "**/record?*", lambda route: route.fulfill(status=404, json={"reason": "no_such_table"})
    )
    page.get_by_role("button", name="Download the record").click()
    expect(page.locator("#notice")).to_contain_text("That table is closed")
    expect(visit("gone").locator("#notice")).to_contain_text("That table is closed")


def test_replaying_a_record(server, visit):
    server.start()
    page = visit()
    expect(page.locator("#home")).to_be_visible()
    upload = page.locator("#upload")
    upload.set_input_files({"name": "a", "mimeType": "text/plain", "buffer": b" " * 300_000})
    expect(page.locator("#notice")).to_contain_text("the limit is 256 KiB")
    upload.set_input_files(ROOT / "examples" / "friday.txt")
    expect(page.get_by_role("button", name="Back")).to_be_disabled()
    for _ in range(5):
        page.get_by_role("button", name="Next").click()
    expect(page.locator("#status")).to_contain_text("After turn 5 of 5")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    expect(page.locator(".player").last.locator(".tile")).to_have_attribute("data-tile", "30")

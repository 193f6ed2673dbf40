"""The web example in headless Chromium."""

import functools

import pytest
import server
from playwright.sync_api import expect

import pickomino as pk
from pickomino import records

from helpers import ROOT, sensible

HTML = "<img src=x onerror=alert(1)><b>Ann"


@pytest.fixture
def sit_at(page, address):
    def open_table(state, names=("Ann", "Bob")):
        game = pk.Game.from_state(state, names=names, seed=42)
        page.goto(f"{address}#{server.tables.open(game, [None] * len(names)).key}")
        expect(page.locator("#table")).to_be_visible()

    return open_table


def game_at(page):
    return server.tables.get(page.evaluate("location.hash.slice(1)")).game


def click(page, action):
    button = page.wait_for_selector(f'[data-action="{action}"]')
    button.click()
    button.wait_for_element_state("hidden")


def test_a_whole_game_by_clicks_and_its_record(page, address, monkeypatch):
    monkeypatch.setattr(pk, "new_game", functools.partial(pk.new_game, seed=3))
    page.goto(address)
    page.get_by_label("Rules").select_option("quick")
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Who plays seat 3").select_option("greedy")
    page.get_by_role("button", name="Start").click()
    page.get_by_label("Fast bots").check()
    while True:
        page.wait_for_selector("[data-action], #status:has-text('Won by')")
        if (game := game_at(page)).is_terminal():
            break
        click(page, sensible(game.state, None))
    assert (game.state.rules, len(game.names)) == (pk.PRESETS["quick"], 3)
    expect(page.locator("#status")).to_have_text(f"Won by {game.names[game.winners()[0]]}")
    with page.expect_download() as download:
        page.get_by_text("Download record").click()
    assert records.load(download.value.path()) == game.without_seed()


def test_a_steal_with_hints(page, sit_at):
    sit_at(pk.State.setup([[22], [30, 26]], kept="WWW11333"))
    page.get_by_label("Hints").first.check()
    expect(page.locator("#hints li")).to_have_text(
        ["steal 26: lead 4.00, bust risk 0%", "take 25: lead 2.00, bust risk 0%"]
    )
    click(page, "steal 26")
    expect(page.locator("#log")).to_have_text("Ann steals 26 from Bob")
    expect(page.locator(".player").first.locator(".tile b")).to_have_text(["22", "26"])


def test_a_bust(page, sit_at):
    sit_at(pk.State.setup([[22], []], kept="WWWWW", thrown="WWW"))
    expect(page.locator("[data-action]")).to_have_text(["Bust"])
    click(page, "bust")
    expect(page.get_by_label("tile 36, face down")).to_be_visible()
    expect(page.locator("#grill").get_by_label("tile 22, 1 worm")).to_be_visible()


def test_a_reload_in_mid_turn(page, sit_at):
    sit_at(pk.State.initial(2))
    for action in ("roll", "keep W", "roll"):
        click(page, action)
    before = page.locator("#table").inner_text()
    page.reload()
    expect(page.locator("#kept")).to_contain_text("total 10")
    assert page.locator("#table").inner_text() == before


def test_a_stale_tab_catches_up(page, sit_at):
    sit_at(pk.State.initial(2))
    server.tables.advance(server.tables.get(page.url.partition("#")[2]), pk.Roll())
    click(page, "roll")
    expect(page.locator("#status")).to_have_text("Ann: keep")
    assert game_at(page).ply == 2


def test_a_name_that_is_html(page, address):
    page.goto(address)
    page.get_by_label("Name of player 1").fill(HTML)
    page.get_by_role("button", name="Start").click()
    click(page, "roll")
    for place in ("#status", "#players", "#log"):
        expect(page.locator(place)).to_contain_text(HTML)
    expect(page.locator("img")).to_have_count(0)


def test_the_form_explains_a_refusal(page, address):
    page.goto(f"{address}#gone")
    expect(page.get_by_role("alert")).to_have_text("that table is closed")
    page.get_by_label("Name of player 2").fill("Ann")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_have_text("two players are named 'Ann'")


def test_by_keyboard_alone(page, sit_at):
    sit_at(pk.State.initial(2))
    for keys, focus in [(["Enter"], "keep 1"), (["Tab"] * 4, "keep W"), (["Space"], "roll")]:
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator(f'[data-action="{focus}"]')).to_be_focused()
    assert str(game_at(page).state.kept) == "WW"


def test_stepping_through_an_upload(page, address):
    page.goto(address)
    page.locator("#upload").set_input_files(ROOT / "examples" / "friday.txt")
    for button, turn in [("Back", 0), ("Next", 1), ("Next", 2), ("Back", 1)]:
        page.get_by_role("button", name=button).click()
        expect(page.locator("#status")).to_contain_text(f"After turn {turn} of 5")
    expect(page.locator("#log div").last).to_have_text("Ann takes 23")
    page.locator("#upload").set_input_files(ROOT / "LICENSE")
    expect(page.get_by_role("alert")).to_contain_text("line ")


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_needs_no_sideways_scrolling(page, sit_at, width):
    page.set_viewport_size({"width": width, "height": 700})
    stacks = [[21, 22, 23, 24, 30], [26], [], [33], [], [], [27]]
    sit_at(pk.State.setup(stacks, kept="W", thrown="123455W"), ["Ann", "W" * 100, *"CDEFG"])
    assert page.evaluate("document.documentElement.scrollWidth") <= width

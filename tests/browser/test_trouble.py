"""The online table when a server, a link, a database or a system is not as it should be."""

import contextlib
import json
import os
import signal
import sqlite3

from playwright.sync_api import expect

from helpers import forked
from helpers.pages import (
    LAST_TILE,
    MIDGAME,
    button,
    click,
    has_seats,
    resign,
    says,
)
from helpers.web import store, table_for


def test_a_reload_a_dropped_line_or_a_restart_needs_no_click(server, table, visit):
    key = table(MIDGAME)
    ann, bob = visit(key, "Ann"), visit(key, "Bob")
    ann.locator("#show-hints").check()
    ann.locator("#language").select_option("de")
    says(ann, "#hints li:first-child", "★ Eine 5 beiseitelegen")
    server.kill()
    expect(bob.locator("#offline")).to_be_visible()
    click(ann, "keep 5")
    says(ann, "#notice", "nicht erreichbar")
    server.start()
    expect(bob.locator("#offline")).to_be_hidden()
    expect(ann.locator("#notice")).to_be_hidden()
    click(ann, "keep 5")
    expect(bob.locator("#log")).to_have_text("Ann keeps one 5")


def test_a_server_that_hangs_gets_a_prompt_warning_that_clears(server, table, visit):
    page = visit(key := table(MIDGAME), "Ann")
    server.post(f"rooms/{key}/turn-limit", {"seconds": 60}, secret="Ann")
    says(page, "#clock", ":")
    os.kill(server.process.pid, signal.SIGSTOP)
    expect(page.locator("#offline")).to_be_visible(timeout=8000)
    is_clock_shown = page.locator("#clock").is_visible()
    os.kill(server.process.pid, signal.SIGCONT)
    assert not is_clock_shown
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#clock")).to_be_visible()
    click(page, "keep 5")
    says(page, "#log", "Ann keeps one 5")


def test_failed_hints_and_reviews_say_so_and_are_tried_again(table, visit):
    page = visit(table(LAST_TILE), "Ann")
    page.route("**/hints?*", lambda route: route.abort())
    page.locator("#show-hints").check()
    says(page, "#advice", "The server does not answer.")
    page.unroute("**/hints?*")
    expect(page.locator("#hints")).to_be_visible()  # With no click.
    expect(page.locator("#advice")).not_to_contain_text("does not answer")

    refusal = {"reason": "not_stored", "message": "not now"}
    page.route("**/review?*", lambda route: route.fulfill(status=503, json=refusal), times=1)
    click(page, "take 21")
    says(page, "#review", "Not now")
    button(page, "Try again").click()
    expect(page.locator("#review table")).to_be_visible()
    expect(page.locator("#review")).not_to_contain_text("Not now")


def test_a_link_that_has_picked_up_punctuation_leads_to_the_table(server, lobby, visit):
    key, page = lobby(2), visit()

    def follow(link):
        page.goto("about:blank")
        page.goto(f"{server.address}/{link}")
        return page

    for link in (*(f"#{key}{tail}" for tail in ("/", ".", ")", "%29.", "?from=chat")), f"/#{key}"):
        has_seats(follow(link), "Ann", "Bob")
    for link in ("/", ")."):
        expect(follow(link).locator("#home")).to_be_visible()


def test_a_name_must_be_allowed_and_only_a_local_link_says_that_it_is_one(server, lobby, visit):
    key = lobby(2, "--allow-host", "annpc.test")
    says(visit(key), "#local-only", "works only on this computer")
    named = visit(address=f"http://annpc.test:{server.port}/#{key}")
    has_seats(named, "Ann", "Bob")
    expect(named.locator("#local-only")).to_be_hidden()
    other = visit(address=f"http://other.test:{server.port}/#{key}", locale="de")
    expect(other.locator("body")).to_contain_text("--allow-host NAME")
    expect(other.locator("body")).not_to_contain_text("does not answer")


def test_a_damaged_table_is_closed_and_the_others_open(server, visit):
    store(server.data, sound := table_for(["Ann"]), damaged := table_for(["Bob"]))
    with contextlib.closing(sqlite3.connect(server.data)) as database, database:
        database.execute("UPDATE tables SET facts = x'ff00' WHERE key = ?", [damaged.key])
    server.start()
    has_seats(visit(sound.key), "Ann")
    says(visit(damaged.key), "#notice", "This table is closed, because")


def test_a_huge_number_in_an_address_gets_a_clear_refusal(server, visit):
    page = visit(address=f"{server.start().address}/pieces/tile/{'9' * 4301}/1")
    assert json.loads(page.locator("pre").inner_text())["reason"] == "bad_value"


def test_the_page_works_where_the_system_calls_scripts_text(server, visit):
    server.start(main=forked.serve_as_on_windows)
    page = visit()
    says(page, "#home", "Open a table")
    expect(page.locator("#home")).to_have_css("display", "grid")


def test_the_page_works_under_a_path_prefix(server, visit):
    home = f"{server.start(main=forked.serve_under_a_prefix).address}/club/games/"
    page, failed = visit(address=f"{home})."), []
    page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
    page.locator("#host-name").fill("Ann")
    button(page, "Open the table").click()
    button(page, "Add the bot").click()
    button(page, "Start the game").click()
    click(page, "roll")
    says(page, "#log", "Ann throws")
    assert page.locator("#link").input_value() == page.url
    assert page.url.startswith(f"{home}#")
    resign(page)
    page.get_by_role("link", name="Game 1").click()
    says(page, "#about-game", "Robo 1 wins")
    page.get_by_role("link", name="New game").click()
    says(page, "#known-tables", "Ann and Robo 1")
    assert (page.url, failed) == (home, [])


def test_a_proxy_that_passes_no_websockets_is_named_as_the_cause(table, visit):
    # As behind such a proxy, plain requests arrive and the socket's handshake fails.
    failing_sockets = """
        window.WebSocket = class extends WebSocket {
            constructor(address) { super(window.isMended ? address : `${address}/nowhere`) }
        };
    """
    page = visit(table(MIDGAME), "Ann", script=failing_sockets)
    says(page, "#offline", "WebSockets")
    page.evaluate("isMended = true")
    says(page, "#status", "Your turn, Ann")
    expect(page.locator("#offline")).to_be_hidden()

"""Nobody loses a turn unawares, and nobody waits for another without being told."""

import re

from playwright.sync_api import expect

import pickomino as pk

from helpers.pages import (
    FOR_TWO,
    LAST_TILE,
    button,
    click,
    resign,
    says,
    stop_after_one_throw,
)

COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (time) {
        document.body.dataset.tones = ++tones;
        start.call(this, time);
    };
"""
# While `isCut` is set, the socket stays open and nothing that the page sends arrives.
CUTTABLE_SOCKET = """
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { if (!window.isCut) send.call(this, text) };
"""


def test_the_title_and_a_sound_call_a_player_back(table, visit):
    key = table(pk.State.setup([[], []], kept="WWWW5"))
    ann, bob = visit(key, "Ann", script=COUNT_TONES), visit(key, "Bob", script=COUNT_TONES)
    expect(ann).to_have_title("▶ Your turn, Ann · Pickomino")
    expect(bob).to_have_title("Ann is to move · Pickomino")
    bob.get_by_label("Sound on my turn").check()
    bob.reload()
    expect(bob.get_by_label("Sound on my turn")).to_be_checked()
    says(bob, "#status", "Ann is to move")
    assert bob.evaluate("tones") == 0
    click(ann, "take 25")
    expect(bob).to_have_title("▶ Your turn, Bob · Pickomino")
    expect(bob.locator("body")).to_have_attribute("data-tones", "2")  # A chime has two.
    stop_after_one_throw(bob)
    expect(ann).to_have_title("▶ Your turn, Ann · Pickomino")
    assert (ann.evaluate("tones"), bob.evaluate("tones")) == (0, 2)
    resign(bob)
    expect(ann).to_have_title("Pickomino")


def test_someone_who_was_away_learns_that_a_bot_played_their_turn(server, table, visit):
    key = table(pk.State.setup([[], []], kept="WWWW5", player=1))
    ann = visit(key, "Ann")
    says(ann, "#status", "Bob is to move")
    server.post(f"rooms/{key}/turn-limit", {"seconds": 1}, secret="Ann")
    says(ann, "#status", "Your turn, Ann")
    server.post(f"rooms/{key}/turn-limit", {"seconds": None}, secret="Ann")
    bots_turn = re.compile("A bot .* for Bob")
    expect(ann.locator("#log > *", has_text=bots_turn)).to_have_count(1)
    expect(ann.locator("#missed-turns")).to_be_hidden()

    bob = visit(key, "Bob", phone=True)
    for _ in range(2):
        says(bob, "#missed-turns", "A bot played your last turn, Bob.")
        expect(bob.locator("#missed-turns")).to_be_in_viewport(ratio=1)
        expect(bob.locator("#log > *").first).to_have_text(bots_turn)
        bob.reload()
    stop_after_one_throw(ann)
    click(bob, "roll")
    expect(bob.locator("#missed-turns")).to_be_hidden()


def test_someone_who_looks_at_an_earlier_game_is_told_too(server, table, visit):
    key = table(LAST_TILE)
    ann, bob = visit(key, "Ann"), visit(key, "Bob", phone=True)
    click(ann, "take 21")
    bob.get_by_role("link", name="Game 1").click()
    says(bob, "#standing", "Back to the table")
    expect(bob.locator("#replay-review table")).to_be_visible()
    bob.locator("footer").scroll_into_view_if_needed()
    expect(bob.locator("#standing")).not_to_be_in_viewport()
    button(ann, "Rematch").click()
    expect(bob).to_have_title("▶ Your turn, Bob · Pickomino")
    expect(bob.locator("#standing b")).to_be_in_viewport(ratio=1)
    server.post(f"rooms/{key}/turn-limit", {"seconds": 1}, secret="Ann")
    says(bob, "#standing", re.compile("A bot played your last .*Bob"))


def test_the_others_are_told_when_they_can_go_on_without_the_mover(table, visit):
    key = table(pk.State.setup([[], [], []], player=1), "--away-after", 6)
    ann, bob, cleo = (visit(key, name) for name in ("Ann", "Bob", "Cleo"))
    click(bob, "roll")
    says(cleo, "#log", "Bob throws")
    expect(cleo.locator("#missing-mover")).to_be_hidden()
    bob.close()
    says(cleo, "#missing-mover", re.compile(r"Bob is offline\. In 0:0\d, any player can let a bot"))
    hand_over = "Let a bot play this seat"
    expect(button(ann.locator("#missing-mover"), hand_over)).to_be_visible()  # She is the host.
    button(cleo.locator("#missing-mover"), hand_over).click()
    says(cleo, "#status", "Your turn, Cleo")
    expect(cleo.locator("#missing-mover")).to_be_hidden()


def test_the_clock_stands_while_the_network_is_down_for_everyone(server, table, visit):
    page = visit(key := table(FOR_TWO), "Ann", script=CUTTABLE_SOCKET)
    says(page, "#status", "Your turn, Ann")
    page.evaluate("isCut = true")
    server.post(f"rooms/{key}/turn-limit", {"seconds": 2}, secret="Ann")
    page.wait_for_timeout(4500)
    says(page, "#status", "Your turn, Ann")
    expect(page.locator("#log")).to_be_empty()
    page.evaluate("isCut = false")
    says(page, "#notice", "Time is up for Ann")


def test_someone_who_is_away_sits_out_the_rematch_and_is_seated_on_returning(table, visit):
    key = table(pk.State.setup([[], [], [22]], grill=[21], kept="WWWW1"), "--away-after", 4)
    ann, cleo = visit(key, "Ann"), visit(key, "Cleo")
    click(ann, "take 21")
    says(ann, "#result", "Bob is away, and will not be dealt in.")
    button(ann, "Rematch").click()
    expect(cleo.locator("#players h3")).to_have_text(["Ann", "Cleo"])
    says(visit(key, "Bob"), "#standing", "have a seat in the next game")


def test_someone_whose_bot_ended_the_game_is_told_until_their_next_move(server, table, visit):
    key = table(pk.State.setup([[], []], grill=[21], kept="1111WWWW", player=1))
    server.post(f"rooms/{key}/hand-over", {"seat": 2, "bot": "greedy"}, secret="Ann")
    bob = visit(key, "Bob", phone=True)
    says(bob, "#result", "A bot played your last turn, Bob.")
    server.post(f"rooms/{key}/start", {}, secret="Ann")
    bob.reload()
    says(bob, "#missed-turns", "A bot played your last turn in game 1, Bob.")
    server.post(f"rooms/{key}/resign", {"seat": 1}, secret="Ann")
    server.post(f"rooms/{key}/start", {}, secret="Ann")
    says(bob, "#status", "Your turn, Bob")
    says(bob, "#missed-turns", "in game 1")
    click(bob, "roll")
    expect(bob.locator("#missed-turns")).to_be_hidden()

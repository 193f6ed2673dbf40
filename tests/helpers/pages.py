"""What the tests do to the online table's page, in a browser."""

from playwright.sync_api import expect

import pickomino as pk

STACKS, GRILL = [[22, 29], [24, 31, 26], [27]], [21, 23, 25, 28, 30, 32, 33, 34]
MIDGAME = pk.State.setup(STACKS, grill=GRILL, kept="44WW", thrown="235W")
FOR_TWO = pk.State.setup(STACKS[:2], grill=GRILL, kept="44WW", thrown="235W")
LAST_TILE = pk.State.setup([[], [22]], grill=[21], kept="WWWW1")


def click(page, action):
    """Click the piece or button for an action, such as "keep 5"."""
    page.locator(f'[data-action="{action}"]').last.click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def confirm(page):
    """Say yes in the confirmation that the page has opened."""
    page.locator("#confirmation .danger").click()


def unfold_lobby(page):
    """Open the lobby, which is folded away once a game has started, and return its element."""
    expect(page.locator("#status")).to_be_visible()
    lobby = page.locator("#lobby")
    if lobby.get_attribute("open") is None:
        page.locator("#lobby-summary").click()
    return lobby


def resign(page):
    button(unfold_lobby(page), "Resign").click()
    confirm(page)


def leave_the_game(page):
    button(unfold_lobby(page), "Leave").click()
    confirm(page)


def give_up_the_turn(page):
    """Choose a bust although there is another move."""
    click(page, "bust")
    confirm(page)


def stop_after_one_throw(page):
    """Roll, keep the lowest face, and end the turn with a bust, since that wins no tile."""
    click(page, "roll")
    page.locator("#dice .legal").first.click()
    give_up_the_turn(page)


def seat(page, name):
    """Return this player's line in the lobby's list of seats."""
    return page.locator("#seats li", has=page.locator("bdi", has_text=name))


def has_seats(page, *names):
    expect(page.locator("#seats bdi")).to_have_text(list(names))


def says(page, part, text):
    """Wait until the element with this selector is visible and contains the text."""
    expect(page.locator(part)).to_contain_text(text)
    expect(page.locator(part)).to_be_visible()


def sit_down(page, name):
    page.locator("#name").fill(name)
    page.locator("#sit").click()


def held_back(page, path, send):
    """Call `send`, and return its request to `path`, which waits until the test lets it go on."""
    held = []
    page.route(f"**/{path}?*", lambda route: held.append(route), times=1)
    send()
    for _ in range(1000):
        if held:
            return held[0]
        page.wait_for_timeout(20)
    raise TimeoutError(f"the page did not ask for {path}")


def lose_the_answer(page, path):
    """Let the page's next request to `path` reach the server, and drop the answer."""
    page.route(f"**/{path}?*", lambda route: (route.fetch(), route.abort()), times=1)

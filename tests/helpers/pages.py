"""What the tests do to the online table's page, in a browser."""

from playwright.sync_api import expect

import pickomino as pk

STACKS, GRILL = [[22, 29], [24, 31, 26], [27]], [21, 23, 25, 28, 30, 32, 33, 34]
MIDGAME = pk.State.setup(STACKS, grill=GRILL, kept="44WW", thrown="235W")
FOR_TWO = pk.State.setup(STACKS[:2], grill=GRILL, kept="44WW", thrown="235W")
LAST_TILE = pk.State.setup([[], [22]], grill=[21], kept="WWWW1")


def click(page, action):
    page.locator(f'[data-action="{action}"]').last.click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat(page, name):
    return page.locator("#seats li", has=page.locator("bdi", has_text=name))


def has_seats(page, *names):
    expect(page.locator("#seats bdi")).to_have_text(list(names))


def says(page, part, text):
    expect(page.locator(part)).to_contain_text(text)
    expect(page.locator(part)).to_be_visible()


def sit_down(page, name):
    page.locator("#name").fill(name)
    page.locator("#sit").click()


def held_back(page, path, send):
    """The next such request, which `send` causes. It waits until the test lets it go on."""
    held = []
    page.route(f"**/{path}?*", lambda route: held.append(route), times=1)
    send()
    for _ in range(1000):
        if held:
            return held[0]
        page.wait_for_timeout(20)
    raise TimeoutError(f"the page did not ask for {path}")


def lose_the_answer(page, path):
    """The server gets the next such request, and the page never hears of it."""
    page.route(f"**/{path}?*", lambda route: (route.fetch(), route.abort()), times=1)

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import pickomino as pk

from helpers.forked import ForkedServer
from helpers.web import store, table_for, table_with

expect.set_options(timeout=20_000)
LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}
NAMES = ["Ann", "Bob", "Cleo", "Dee", "Evangelina", "Fritz", "Gus"]
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]  # The first is quickest.
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP *.test 127.0.0.1",
    # A page lives for a second or two, in which these cost more than they save.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--jitless",
]
HINTS_OFF = "localStorage['pickomino.show-hints'] ??= false"
OLD_SAFARI = "delete Element.prototype.checkVisibility"  # It came with 17.4. Every test lacks it.


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def server(tmp_path):
    """Give a server that has not started yet, so that a test can put tables in its database."""
    found = ForkedServer(tmp_path, "--pace", 0.02)
    yield found
    found.kill()


@pytest.fixture
def table(server):
    """Give a function that starts the server with a game under way, and returns the table's key.

    Each player's name is their secret.
    """

    def start(state, *arguments, **options):
        game = pk.Game.from_state(state, names=NAMES[: len(state.stacks)], seed=42)
        store(server.data, made := table_with(game, **options))
        server.start(*arguments)
        return made.key

    return start


@pytest.fixture
def lobby(server):
    """Give a function like that of `table`, for people who wait for their first game."""

    def start(count, *arguments):
        store(server.data, made := table_for(NAMES[:count]))
        server.start(*arguments)
        return made.key

    return start


@pytest.fixture
def visit(browser, server, request):
    """Give a function that opens the page as a new visitor, with a browser profile of their own.

    The test fails if a page meets a script error or sends a request outside the server.
    """
    pages, errors, requested = [], [], []

    def open_page(key="", who=None, *, phone=False, script=HINTS_OFF, address=None, **options):
        options.setdefault("reduced_motion", "reduce")  # Animations would take most of the time.
        context = browser.new_context(viewport=PHONE if phone else LAPTOP, **options)
        secret = f"localStorage['pickomino.secret.{key}'] = '{who}'" if who else ""
        context.add_init_script(f"{OLD_SAFARI}; if (location.host) {{ {secret}; {script} }}")
        pages.append(page := context.new_page())
        page.on("pageerror", lambda error: errors.append(error))
        # The page opens none of the browser's own dialogs, so one would come from injected markup.
        page.on("dialog", lambda dialog: (errors.append(dialog), dialog.dismiss()))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address or f"{server.address}/#{key}")
        return page

    yield open_page
    for number, page in enumerate(pages):
        if (folder := os.environ.get("SCREENSHOTS")) and not page.is_closed():
            page.screenshot(path=Path(folder) / f"{request.node.name}-{number}.png", full_page=True)
        page.context.close()
    assert errors == []
    ours = rf"data:|(blob:)?http://(127\.0\.0\.1|\w+\.test):{server.port}/"
    assert all(re.match(ours, url) for url in requested)

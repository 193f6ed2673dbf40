import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.web import Server

expect.set_options(timeout=20_000)
DESKTOP, PHONE = {"width": 1000, "height": 800}, {"width": 375, "height": 667}


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def server(tmp_path):
    """Not started yet, so that a test can put tables in its database."""
    found = Server(tmp_path, "--pace", 0.02)
    yield found
    found.kill()


@pytest.fixture
def visit(browser, server, request):
    """Each call is another visitor. None may meet a script error or ask outside the server."""
    pages, errors, requested = [], [], []

    def open_page(key="", *, secret=None, phone=False, **options):
        context = browser.new_context(viewport=PHONE if phone else DESKTOP, **options)
        if secret:
            context.add_init_script(f"localStorage.setItem('pickomino.secret.{key}', '{secret}')")
        pages.append(page := context.new_page())
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.type == "confirm" or errors.append(dialog))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{server.address}/#{key}")
        return page

    yield open_page
    for number, page in enumerate(pages):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{request.node.name}-{number}.png", full_page=True)
        page.context.close()
    assert errors == []
    assert all(url.removeprefix("blob:").startswith((server.address, "data:")) for url in requested)

import os
import shutil
import threading
from pathlib import Path

import pytest
import server
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server


@pytest.fixture(scope="session")
def address():
    running = make_server("127.0.0.1", 0, server.app, threaded=True)
    threading.Thread(target=running.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{running.port}/"
    running.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, address, request):
    """A page that must raise no script error and ask for nothing outside the server."""
    page, errors, requested = browser.new_page(viewport={"width": 900, "height": 800}), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requested.append(request.url))
    yield page
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{request.node.name}.png", full_page=True)
    page.close()
    assert errors == []
    assert all(url.startswith(address) for url in requested)

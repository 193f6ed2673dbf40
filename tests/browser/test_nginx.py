"""The manual's example for nginx, run against a real nginx on this machine's loopback address."""

import contextlib
import json
import re
import shutil
import socket
import subprocess

import httpx2
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from helpers import ROOT
from helpers.web import Server, host_of, until

MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)
# Two usual slips: a location without its final slash, and a proxy that passes on no WebSockets.
WITHOUT_SLASH = EXAMPLE.replace("location /pickomino/", "location /no-slash")
WITHOUT_SOCKETS = "location /no-sockets/ { proxy_pass http://127.0.0.1:8000/; }"
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {
        listen 127.0.0.1:PORT;
        location / { return 404; }
        LOCATIONS
    }
}
"""

pytestmark = pytest.mark.subprocess


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The address of an nginx that has a server behind each of the three locations."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert nginx, "these tests need nginx"
    folder = tmp_path_factory.mktemp("proxy")
    with Server(folder) as server:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        locations = (EXAMPLE + WITHOUT_SLASH + WITHOUT_SOCKETS).replace(":8000", f":{server.port}")
        text = CONFIGURATION.replace("PORT", str(port)).replace("LOCATIONS", locations)
        (folder / "nginx.conf").write_text(text, "utf-8")
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                until(lambda: is_listening(port))
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


@pytest.fixture
def client(site):
    with httpx2.Client(base_url=f"{site}/pickomino", trust_env=False, timeout=60) as opened:
        yield opened


def test_a_move_goes_through_the_proxy_and_reaches_a_page(site, client):
    ann = host_of(client)
    bob = ann.invite("Bob")
    ann.ask("/start")
    with connect(f"{site.replace('http', 'ws')}/pickomino{ann.url}/live", proxy=None) as page:
        page.send(json.dumps({"secret": bob.secret, "language": "en"}))
        page.recv()
        assert ann.move("roll") == (200, None)
        view = next(each for each in map(json.loads, page) if each and each["game"]["ply"])
    assert view["game"]["events"][0]["text"].startswith("Ann throws")


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("/pickomino", "/pickomino/"),
        ("/pickomino/).", "/pickomino/"),
        ("/pickomino/api/options/", "/pickomino/api/options"),
        ("/no-slash/", "/no-slash/"),
        ("/no-slash/api/options/", "/no-slash/api/options"),
    ],
)
def test_no_redirect_loses_the_prefix(site, client, asked, meant):
    answer = client.get(site + asked, follow_redirects=True)
    assert (answer.status_code, answer.url) == (200, site + meant)


@pytest.mark.parametrize("prefix", ["/pickomino", "/no-slash"])
def test_a_link_without_the_final_slash_opens_its_table(site, client, browser, prefix):
    key = host_of(client).key
    with contextlib.closing(browser.new_page()) as page:
        page.goto(f"{site}{prefix}#{key}")
        expect(page.locator("#seats")).to_contain_text("Ann", timeout=30_000)
        assert page.url == f"{site}{prefix}/#{key}"


def test_behind_a_proxy_without_websockets_the_page_says_what_is_wrong(site, client, browser):
    with contextlib.closing(browser.new_page(locale="en")) as page:
        page.goto(f"{site}/no-sockets/#{host_of(client).key}")
        expect(page.locator("#offline")).to_contain_text("WebSockets do not reach", timeout=30_000)

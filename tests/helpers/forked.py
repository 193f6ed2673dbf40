"""`pickomino serve` for the browser tests, forked from a process that has imported it already.

A new interpreter would take most of a second for each test.
"""

import json
import mimetypes
import multiprocessing
import socket
import time
import urllib.request

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount

from pickomino import cli, web

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        "pickomino.cli",
        "pickomino.web",
        "uvicorn.lifespan.on",
        "uvicorn.protocols.websockets.auto",
        "anyio._backends._asyncio",
        "pytest",  # Each child imports the main module and `helpers`, which need these two.
        "hypothesis",
    ]
)
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def serve(arguments):
    cli.main(["serve", *arguments])


def serve_as_on_windows(arguments):
    for suffix in (".js", ".css", ".html"):
        mimetypes.add_type("text/plain", suffix)
    serve(arguments)


def serve_under_a_prefix(arguments):
    port, _, data = arguments[:3]
    site = Starlette(routes=[Mount("/club/games", web.make_app(data))])
    uvicorn.run(site, host="127.0.0.1", port=int(port), log_level="warning")


class ForkedServer:
    def __init__(self, folder, *options):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address, self.data = f"http://127.0.0.1:{self.port}", folder / "tables.sqlite"
        self._options = [self.port, "--data", self.data, *options]
        self.process = None

    def start(self, *options, main=serve):
        arguments = list(map(str, [*self._options, *options]))
        self.process = FORKS.Process(target=main, args=[arguments])
        self.process.start()
        for _ in range(3000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            assert self.process.is_alive(), "the server did not start"
            time.sleep(0.02)
        raise TimeoutError("the server does not answer")

    def post(self, path, message, secret):
        headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
        body = json.dumps(message).encode()
        request = urllib.request.Request(f"{self.address}/api/{path}", body, headers)
        with DIRECT.open(request, timeout=60) as answer:
            return json.load(answer)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.join()

"""The web example as a process of its own, on this machine's loopback address."""

import socket
import subprocess
import sys
import time

import httpx2

from helpers import ROOT


class Server:
    def __init__(self, folder, *options):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.address, self.data = f"http://127.0.0.1:{self.port}", folder / "tables.sqlite"
        self._options = [self.port, "--data", self.data, *options]

    def start(self):
        script = ROOT / "examples" / "web" / "server.py"
        self.process = subprocess.Popen([sys.executable, script, *map(str, self._options)])
        for _ in range(600):
            try:
                httpx2.get(f"{self.address}/api/options", trust_env=False)
            except httpx2.TransportError:
                assert self.process.poll() is None, "the server did not start"
                time.sleep(0.1)
            else:
                return self
        raise TimeoutError("the server does not answer")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

"""A private Redis on loopback and on a unix socket, which keeps its data when it is stopped and started again."""

import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from apache import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Redis:
    def __init__(self, *options):
        self.home = Path(tempfile.mkdtemp(prefix="phtml-test-"))
        self.home.chmod(0o755)
        self.socket = self.home / "socket"
        self.port = free_port()
        self.address = f"tcp://127.0.0.1:{self.port}"
        self.options = options

    def start(self):
        network = ["--bind", "127.0.0.1", "--port", self.port, "--unixsocket", self.socket, "--unixsocketperm", "777"]
        command = ["redis-server", "--dir", self.home, *network, *self.options]
        self.process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
        assert wait_for(lambda: self.call("PING") == "PONG"), "Redis did not start"

    def stop(self):
        self.call("SHUTDOWN", "SAVE")
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.home)

    def call(self, *words):
        return subprocess.run(["redis-cli", "-s", self.socket, *words], text=True, capture_output=True).stdout.strip()

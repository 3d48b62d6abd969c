"""A private Apache on loopback with the module loaded, and a test case that has one."""

import http.client
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(os.environ.get("PHTML_BUILD", "build")).resolve()
MODULE = BUILD / "mod_phtml.so"
APACHE = shutil.which("apache2") or "/usr/sbin/apache2"
STOCK_MODULES = ("actions", "alias", "authz_core", "cgi", "dir", "env", "headers", "mime", "rewrite")
PATIENCE_SECONDS = 30
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def output_of(*command):
    return subprocess.check_output(command, text=True).strip()


STOCK_FOLDER = output_of("apxs", "-q", "LIBEXECDIR")
IS_SANITIZED = "__asan_init" in output_of("nm", "-D", MODULE)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


@dataclass
class Reply:
    status: int
    reason: str
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Apache:
    """Serves the folder `root`. In `config` and `ini`, {home} stands for the server's own folder."""

    def __init__(self, config="", ini="", mpm="event"):
        self.home = Path(tempfile.mkdtemp(prefix="phtml-test-")).resolve()
        self.root = self.home / "www"
        self.root.mkdir()
        self.home.chmod(0o755)
        self.root.chmod(0o777)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        lines = [
            *(f"LoadModule {name}_module {STOCK_FOLDER}/mod_{name}.so" for name in (f"mpm_{mpm}", *STOCK_MODULES)),
            f"LoadModule phtml_module {MODULE}\nAddHandler phtml-script .phtml\nPHPIniDir {self.home}",
            "User www-data\nGroup www-data" if os.geteuid() == 0 else "",
            f"ServerName localhost\nListen 127.0.0.1:{self.port}\nMaxKeepAliveRequests 0\nTypesConfig /dev/null",
            f"DefaultRuntimeDir {self.home}\nPidFile {self.home}/httpd.pid\nErrorLog {self.home}/error.log",
            f"DocumentRoot {self.root}\nDirectoryIndex index.phtml",
            f"<Directory {self.root}>\nAllowOverride All\n</Directory>",
            "<Location /status>\nSetHandler phtml-status\n</Location>",
            config,
        ]
        for name, text in (("httpd.conf", "\n".join(lines)), ("php.ini", f"display_errors=0\nlog_errors=1\n{ini}")):
            (self.home / name).write_text(text.replace("{home}", str(self.home)) + "\n")
        self.mpm = mpm
        self.process = None

    def launch(self, *options, **popen_options):
        environment = dict(os.environ)
        if IS_SANITIZED:
            sanitizer = output_of("cc", "-print-file-name=libasan.so")
            environment["LD_PRELOAD"] = f"{sanitizer} {environment.get('LD_PRELOAD', '')}"
            environment["ASAN_OPTIONS"] = "detect_leaks=0:detect_odr_violation=0"
        command = [APACHE, "-d", self.home, "-f", self.home / "httpd.conf", *options]
        return subprocess.Popen(command, env=environment, start_new_session=True, **popen_options)

    def __enter__(self):
        (self.home / "error.log").touch()
        self.process = self.launch("-DFOREGROUND")
        wait_for(lambda: "resuming normal operations" in self.log() or self.process.poll() is not None)
        assert self.process.poll() is None, f"Apache did not start: {self.log()}"
        return self

    def children_are_asleep(self):
        """Prefork frees a child's memory from a signal handler, which is safe only while the child waits."""
        return "R" not in subprocess.getoutput(f"ps -o state= --ppid {self.process.pid}")

    def __exit__(self, *_):
        if self.mpm == "prefork":
            wait_for(self.children_are_asleep)
        self.process.terminate()
        self.process.wait()
        log = self.log()
        shutil.rmtree(self.home)
        for sign in ("exit signal", "Sanitizer", "runtime error"):
            assert sign not in log, f"a child crashed:\n{log[-4000:]}"

    def configuration_error(self):
        """What Apache says when it refuses the configuration; empty if it accepts it."""
        process = self.launch("-t", stderr=subprocess.PIPE, text=True)
        _, message = process.communicate()
        shutil.rmtree(self.home)
        return message if process.returncode else ""

    def log(self):
        return (self.home / "error.log").read_text(errors="replace")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
        return path

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)

    def request(self, target, body=None, headers=None, method=None):
        connection = self.connect()
        try:
            connection.request(method or ("GET" if body is None else "POST"), target, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.reason, response.headers, response.read())
        finally:
            connection.close()

    def cache(self):
        return self.request("/status?json").json()["cache"]


class ApacheTest(unittest.TestCase):
    """The tests of a class share a server, and each has a folder of its own."""

    config = ""
    ini = ""
    mpm = "event"

    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Apache(cls.config, cls.ini, cls.mpm))

    def setUp(self):
        self.name = self._testMethodName
        self.folder = self.server.root / self.name
        self.folder.mkdir()
        self.folder.chmod(0o777)
        self.log_start = len(self.server.log())

    def write(self, name, content):
        return self.server.write(f"{self.name}/{name}", content)

    def request(self, target, *arguments, **options):
        return self.server.request(f"/{self.name}/{target}", *arguments, **options)

    def run_php(self, code, tail="", **options):
        self.write("page.phtml", f"<?php {code}")
        return self.request(f"page.phtml{tail}", **options)

    def value_of(self, expression, tail="", **options):
        return self.run_php(f"echo json_encode({expression});", tail, **options).json()

    def log(self):
        return self.server.log()[self.log_start :]

    def assert_logged(self, text):
        wait_for(lambda: text in self.log())
        self.assertIn(text, self.log())

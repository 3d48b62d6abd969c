"""A server with several virtual hosts, each confined to its own folder."""

import contextlib
import os
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor

from apache import Apache, wait_for

HOST = """
    <VirtualHost *>
        ServerName {name}
        DocumentRoot {{home}}/www/{name}
        php_admin_value open_basedir {{home}}/www/{name}
        {directives}
    </VirtualHost>
"""
WAIT = "touch('waiting-' . uniqid('', true)); while (!file_exists('go')) usleep(5000);"


def make_folder(path):
    path.mkdir(exist_ok=True)
    path.chmod(0o777)
    return path


class Site:
    def __init__(self, server, name):
        self.server, self.name = server, name
        self.folder = make_folder(server.root / name)

    def write(self, name, content):
        return self.server.write(f"{self.name}/{name}", content)

    def request(self, target, body=None, headers=None):
        return self.server.request(f"/{target}", body, {"Host": self.name, **(headers or {})})

    def run_php(self, code, script="page.phtml", **options):
        self.write(script, f"<?php {code}")
        return self.request(script, **options)

    def value_of(self, expression, **options):
        return self.run_php(f"echo json_encode({expression});", **options).json()

    @contextlib.contextmanager
    def held(self, count=1, code=WAIT, tail=""):
        """Keeps requests running in `code`, which says that it has begun as WAIT does. Yields their futures."""
        self.write("held.phtml", f"<?php {code}")
        with ThreadPoolExecutor(count) as pool:
            futures = [pool.submit(self.request, f"held.phtml{tail}") for _ in range(count)]
            try:
                assert wait_for(lambda: len(list(self.folder.glob("waiting-*"))) == count)
                yield futures
            finally:
                self.write("go", "")
        for path in [*self.folder.glob("waiting-*"), self.folder / "go"]:
            path.unlink()


class HostsTest(unittest.TestCase):
    """`hosts` has each one's own directives. The folders `tmp` and `outside` lie beside theirs."""

    hosts = {}
    config = ""
    ini = ""
    mpm = "event"

    @classmethod
    def setUpClass(cls):
        hosts = "".join(HOST.format(name=name, directives=lines) for name, lines in cls.hosts.items())
        cls.server = Apache(cls.config + hosts, f"sys_temp_dir = {{home}}/tmp\n{cls.ini}", cls.mpm)
        cls.tmp, cls.outside = (make_folder(cls.server.home / name) for name in ("tmp", "outside"))
        for name in cls.hosts:
            setattr(cls, name, Site(cls.server, name))
        cls.enterClassContext(cls.server)

    def tearDown(self):
        for name in self.hosts:
            for path in (self.server.root / name).iterdir():
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else os.unlink(path)

    def status(self):
        return self.server.request("/status?json").json()

    def figures(self, name):
        return next(site for site in self.status()["sites"] if site["name"] == name)

    def assert_logged(self, text):
        wait_for(lambda: text in self.server.log())
        self.assertIn(text, self.server.log())

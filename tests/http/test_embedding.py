"""examples/embed.c, which is linked with libphtml.a alone."""

import subprocess
import tempfile
import unittest

from apache import BUILD, output_of


def run(code, query=""):
    with tempfile.NamedTemporaryFile("w", suffix=".php") as script:
        script.write(f"<?php {code}")
        script.flush()
        return subprocess.run([BUILD / "embed", script.name, query], capture_output=True, text=True)


class Embedding(unittest.TestCase):
    def test_a_request_reaches_the_script_and_its_response_the_host(self):
        values = "$_GET, $_SERVER['SERVER_SOFTWARE'], ini_get('memory_limit'), getallheaders()"
        done = run(f"header('Location: /a'); echo json_encode([{values}]); error_log('noted'); exit(3);", "b=1")
        head, _, body = done.stdout.partition("\n\n")
        self.assertLessEqual({"Status: 302", "Location: /a"}, set(head.splitlines()))
        self.assertEqual((body, done.stderr, done.returncode), ('[{"b":"1"},"embed","16M",[]]', "noted\n", 3))

    def test_a_fatal_error_returns_to_the_host(self):
        done = run("ini_set('display_errors', 0); str_repeat('x', 20 << 20);")
        self.assertEqual((done.stdout.splitlines()[0], done.returncode), ("Status: 500", 255))

    def test_the_library_has_only_its_own_names(self):
        symbols = output_of("nm", "--extern-only", "--defined-only", "--just-symbols", BUILD / "libphtml.a").split()
        self.assertIn("phtml_run", symbols)
        self.assertEqual([name for name in symbols if not name.startswith(("phtml_", "libphtml.o"))], [])

"""The `phtml` command, from a shell and as a CGI program."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from apache import BUILD, FORM, ApacheTest


class Shell(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def phtml(self, *arguments, stdin=""):
        command = [BUILD / "phtml", "-n", *arguments]
        done = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def test_a_script_gets_its_own_options(self):
        (self.folder / "my script").write_text("#!/usr/bin/env phtml\n<?php echo join(',', $argv); exit($argc);")
        self.assertEqual(self.phtml("my script", "-v", "x"), (3, "my script,-v,x"))

    def test_code_and_settings(self):
        self.assertEqual(self.phtml("-d", "precision=3", "-r", "echo 1 / 3, $argv[1];", "--", "-x"), (0, "0.333-x"))

    def test_standard_input(self):
        self.assertEqual(self.phtml(stdin="a<?= PHP_SAPI ?>"), (0, "acli"))

    def test_an_ini_file_may_have_a_byte_order_mark(self):
        (self.folder / "php.ini").write_text("\ufeffprecision = 4\r\n")
        self.assertEqual(self.phtml("-c", ".", "-r", "echo 1 / 3;"), (0, "0.3333"))

    def test_lint_runs_nothing(self):
        (self.folder / "good.php").write_text("<?php echo 'ran';")
        (self.folder / "bad.php").write_text("<?php echo 1 +;")
        self.assertEqual(self.phtml("-l", "good.php"), (0, "No syntax errors detected in good.php\n"))
        status, output = self.phtml("-l", "bad.php", "good.php")
        self.assertEqual(status, 255)
        self.assertRegex(output, r"(?s)Parse error.*Errors parsing bad.php\nNo syntax errors")

    def test_disassembly_runs_nothing(self):
        status, output = self.phtml("--disassemble", "-r", "echo 'a' . $argc; exit(7);")
        self.assertEqual(status, 0)
        self.assertIn("ECHO", output)

    def test_mistakes_are_named(self):
        self.assertEqual(self.phtml("missing.php"), (1, "Could not open input file: missing.php\n"))
        self.assertEqual(self.phtml("-Z"), (2, "phtml: there is no option -Z; see phtml --help\n"))


class Cgi(ApacheTest):
    config = """
        ScriptAlias /cgi-bin/ {home}/www/cgi-bin/
        Action by-cgi /cgi-bin/phtml
        AddHandler by-cgi .php
        UnsetEnv LD_PRELOAD
    """

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.server.root / "cgi-bin").mkdir()
        shutil.copy(BUILD / "phtml", cls.server.root / "cgi-bin")

    def test_action_runs_the_script(self):
        self.write("a.php", "<?php http_response_code(201); echo PHP_SAPI, $_POST['a'], $_SERVER['PATH_INFO'];")
        reply = self.request("a.php/more", "a=1", FORM)
        self.assertEqual((reply.status, reply.text), (201, "cgi-fcgi1/more"))

    def test_a_query_is_never_options(self):
        self.write("a.php", "<?php echo ini_get('precision');")
        for query in ("-d+precision%3D3", "%2dv", "+-h"):
            self.assertEqual(self.request(f"a.php?{query}").text, "14")

    def test_the_program_cannot_be_asked_directly(self):
        self.write("a.php", "<?php echo 'ran';")
        self.assertEqual(self.server.request(f"/cgi-bin/phtml/{self.name}/a.php").status, 403)

"""`phtml check`."""

import json
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

from apache import BUILD


class Check(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(content)

    def check(self, *arguments, stderr=subprocess.PIPE):
        command = [BUILD / "phtml", "check", "-n", "-dshort_open_tag=0", *arguments]
        return subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=stderr, text=True)

    def report(self, files, *options):
        self.write(files)
        done = self.check(".", "--json", *options)
        report = json.loads(done.stdout)
        self.assertEqual((done.returncode, done.stderr), (int(report["problems"] > 0), ""))
        return report

    def remedies(self, files, *options):
        errors = self.report(files, *options)["errors"]
        return {error["path"][2:]: error["dialect"] or error["short_open_tag"] for error in errors}

    def missing(self, files):
        return {gap["name"]: (gap["extension"], gap["needed"]) for gap in self.report(files)["missing"]}

    def test_a_sound_site_passes_and_nothing_of_it_runs(self):
        page = "<?php namespace A; use B\\C; touch('ran'); echo strlen(own()), shared(), apache_note('a'), new C;"
        library = (
            "<?php namespace A { function own() {} } namespace B { class C {} } namespace { function shared() {} }"
        )
        files = {"index.php": page, "lib/a b.inc": library, "plain.html": "<?xml a='1'?><p>", "notes.txt": "<?php (("}
        self.assertEqual(self.report(files), {"files": 2, "problems": 0, "errors": [], "missing": []})
        self.assertFalse((self.folder / "ran").exists())

    def test_files_that_do_not_compile(self):
        files = {"a.php": "<?php\n\necho (;", "b.PHTML": "<?php\nbreak;", "c.php": "<?php function str_contains() {}"}
        first, second, third = self.report(files)["errors"]
        self.assertEqual((first["path"], first["line"], first["dialect"]), ("./a.php", 3, None))
        self.assertIn('syntax error, unexpected token ";"', first["message"])
        self.assertEqual((second["line"], second["message"]), (2, "'break' not in the 'loop' or 'switch' context"))
        self.assertIn("Cannot redeclare function str_contains()", third["message"])

    def test_it_names_the_dialect_that_would_compile_a_file(self):
        files = {
            "five.php": "<?php $a = &new stdClass; echo $text{0};",
            "fi.html": '<p><?if($a); echo "yes"; endif>',
            "tools.html": "<p><!--$total--> hits",
            "none.php": "<?php class {",
        }
        self.assertEqual(
            self.remedies(files), {"five.php": "php5", "fi.html": "fi", "tools.html": "tools", "none.php": False}
        )

    def test_a_site_in_its_own_dialect_passes(self):
        self.assertEqual(self.report({"a.php": "<?php mysql_connect();"})["missing"][0]["dialect"], "php5")
        self.assertEqual(self.report({}, "--dialect", "php5")["problems"], 0)
        files = {".htaccess": "PhtmlDialect php5", "old/.htaccess": "PhtmlDialect fi"}
        page = "<?Function Own $a ( return($a); ); echo Own(StrLen($b))>"
        self.assertEqual(
            self.report(files | {"old/a.html": page}), {"files": 2, "problems": 0, "errors": [], "missing": []}
        )

    def test_short_tags_that_would_leak_code(self):
        files = {
            "all.php": "<? echo $a; ?>",
            "some.php": "<?php $a = 1; ?><? echo $a; ?>",
            "xml.php": "<?xml a='1'?><?= $a;",
        }
        self.assertEqual(self.remedies(files), {"all.php": True, "some.php": True})
        self.assertEqual(self.remedies({"xml.php": "", ".htaccess": "\ufeffphp_flag short_open_tag On\r\n"}), {})

    def test_php5_has_short_tags_unless_a_folder_turns_them_off(self):
        self.assertEqual(self.remedies({"a.php": "<? echo $a; ?>"}, "--dialect", "php5"), {})
        self.assertEqual(
            self.remedies({".htaccess": "php_flag short_open_tag Off"}, "--dialect", "php5"), {"a.php": True}
        )

    def test_a_page_counts_only_if_it_has_code(self):
        files = {"xml.html": "<?xml version='1.0'?>", "bad.html": "<?php (", "good.htm": "<?php f(); function f() {}"}
        report = self.report(files, "-dshort_open_tag=1")
        self.assertEqual((report["files"], [error["path"] for error in report["errors"]]), (2, ["./bad.html"]))

    def test_what_is_missing(self):
        code = """<?php namespace App; use Redis as Store; imap_open(); new Store; \\NumberFormatter::DECIMAL; typo();
            class A extends \\Vendor\\Base {} function f(\\Imagick $typed) { return $typed instanceof \\SoapClient; }"""
        expected = {"imap_open": ("imap", True), "Redis": ("redis", True), "NumberFormatter": ("intl", True)}
        self.assertEqual(
            self.missing({"a.php": code}), expected | {"typo": (None, True), "Vendor\\Base": (None, False)}
        )

    def test_a_test_in_the_same_file_makes_a_name_optional(self):
        code = """<?php if (function_exists('ldap_connect')) ldap_bind(); if (extension_loaded('gmp')) gmp_add();
            if (class_exists(Imagick::class)) new Imagick;"""
        expected = {"ldap_bind": ("ldap", False), "gmp_add": ("gmp", False), "Imagick": ("imagick", False)}
        self.assertEqual(self.missing({"a.php": code}), expected)
        self.assertEqual(self.missing({"b.php": "<?php gmp_add();"})["gmp_add"], ("gmp", True))

    def test_the_text(self):
        self.write({"site/a.php": "<?php\nldap_bind(); ldap_add();", "site/b.php": "<? echo $a;"})
        expected = """Missing, and neither built in nor declared in these files:
  ldap extension: ldap_add(), ldap_bind()
      site/a.php:2
      site/a.php:2

Files that would not run:
  site/b.php: Code in it would be sent as text
      It compiles with: php_flag short_open_tag On

Checked 2 files: 1 would not run, and 2 needed names are missing.
"""
        self.assertEqual(self.check("site/").stdout, expected)

    def test_odd_names_loops_and_pipes(self):
        (self.folder / "loop").symlink_to(".")
        (self.folder / "dangling.php").symlink_to("nowhere")
        os.mkfifo(self.folder / "pipe.php")
        files = {os.fsdecode(b'caf\xe9 "\x1b[2J.php'): "<?php (", "deep.php": "<?php " + "[" * 200000}
        self.assertEqual(list(self.remedies(files)), ["dangling.php", 'café "\x1b[2J.php', "deep.php"])
        self.assertIn('caf\\xe9 "\\x1b[2J.php', self.check(".").stdout)

    def test_progress_on_a_terminal(self):
        self.write({"a.php": "<?php"})
        ours, theirs = pty.openpty()
        self.check(".", stderr=theirs)
        self.assertIn(b"Checking file 1 of 1", os.read(ours, 1000))
        os.close(ours)
        os.close(theirs)

    def test_mistakes(self):
        for arguments, message in (((), "needs a folder"), (("nowhere",), "cannot read nowhere")):
            done = self.check(*arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)

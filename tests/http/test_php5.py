"""The php5 dialect beside PHP 8 in one server process."""

import tempfile
from pathlib import Path

from apache import ApacheTest

UPLOAD = b'--cut\r\nContent-Disposition: form-data; name="photo"; filename="me.txt"\r\n\r\nbytes\r\n--cut--'


class Php5(ApacheTest):
    config = "StartServers 1\nServerLimit 1\nThreadsPerChild 2\nMaxRequestWorkers 2"

    @classmethod
    def setUpClass(cls):
        sessions = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="phtml-test-")))
        sessions.chmod(0o777)
        cls.ini = f"short_open_tag=Off\nsession.save_path={sessions}"
        super().setUpClass()

    def speak(self, *flags):
        self.write(".htaccess", "\n".join(["PhtmlDialect php5", *(f"php_flag {flag} On" for flag in flags)]))

    def test_the_same_source_means_each_dialect_its_own(self):
        self.write("old/.htaccess", "PhtmlDialect php5")
        for folder in ("old", "new"):
            self.write(f"{folder}/page.phtml", "<?php include 'part.inc'; echo (int) function_exists('ereg');")
            self.write(f"{folder}/part.inc", "<?php echo PHP_MAJOR_VERSION, (int) (0 == 'a'), count([1]);")
        for _ in range(2):
            self.assertEqual(self.request("old/page.phtml").text, "5111")
            self.assertEqual(self.request("new/page.phtml").text, "8010")

    def test_a_declaration_over_a_built_in_ends_with_its_request(self):
        self.speak()
        self.write("own.inc", "<?php function hex2bin() { return 'own'; }")
        self.write("page.phtml", "<?php if ($_GET) include 'own.inc'; echo hex2bin('41');")
        for query, expected in (("", "A"), ("?a=1", "own"), ("", "A"), ("?a=1", "own")):
            self.assertEqual(self.request(f"page.phtml{query}").text, expected)

    def test_each_class_has_its_own_static_variables_from_the_cache_too(self):
        self.speak()
        code = "class A { function A() { static $n; echo ++$n; } } class B extends A {} new A; new B; new A;"
        self.write("page.phtml", f"<?php {code}")
        self.assertEqual([self.request("page.phtml").text for _ in range(3)], ["112"] * 3)

    def test_short_tags_are_on_unless_the_folder_turns_them_off(self):
        self.speak()
        self.write("page.phtml", "<? echo 1;")
        self.assertEqual(self.request("page.phtml").text, "1")
        self.write(".htaccess", "PhtmlDialect php5\nphp_flag short_open_tag Off")
        self.assertEqual(self.request("page.phtml").text, "<? echo 1;")

    def test_a_registered_variable_is_kept_and_beats_the_query(self):
        self.speak("register_globals", "register_long_arrays")
        code = """session_register('visits'); $visits++; if ($forget) session_unregister('visits');
            echo $visits, $HTTP_SESSION_VARS['visits'], (int) session_is_registered('visits');"""
        self.write("page.phtml", f"<?php {code}")
        first = self.request("page.phtml")
        cookie = {"Cookie": first.headers["Set-Cookie"].partition(";")[0]}
        later = [self.request(f"page.phtml?{query}", headers=cookie).text for query in ("visits=7", "forget=1", "")]
        self.assertEqual([first.text, *later], ["111", "221", "30", "111"])

    def test_a_session_starts_after_output(self):
        self.speak()
        self.write("page.phtml", "<?php echo 'n='; flush(); @session_start(); echo ++$_SESSION['n'];")
        cookie = {"Cookie": "PHPSESSID=" + "a" * 32}
        self.assertEqual([self.request("page.phtml", headers=cookie).text for _ in range(2)], ["n=1", "n=2"])

    def test_an_upload_is_variables_that_no_cookie_replaces(self):
        self.speak("register_globals")
        self.write("page.phtml", "<?php echo file_get_contents($photo), $photo_name, $photo_size;")
        headers = {"Content-Type": "multipart/form-data; boundary=cut", "Cookie": "photo=page.phtml"}
        self.assertEqual(self.request("page.phtml", UPLOAD, headers).text, "bytesme.txt5")

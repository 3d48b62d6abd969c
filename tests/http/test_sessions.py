"""Sessions across requests: the cookie, the lock, neighbours and a full disk."""

import resource
import unittest
from concurrent.futures import ThreadPoolExecutor

from apache import Apache, ApacheTest

START = "session_save_path(__DIR__); session_start();"
COOKIE = {"Cookie": "PHPSESSID=abc"}


class Sessions(ApacheTest):
    ini = "sys_temp_dir = {home}/www\nsession.sid_length = 26"

    def test_the_cookie_and_the_cache_headers(self):
        reply = self.run_php(f"{START} session_regenerate_id(); echo session_id();")
        self.assertRegex(reply.text, "^[0-9a-f]{26}$")
        self.assertEqual(reply.headers.get_all("Set-Cookie"), [f"PHPSESSID={reply.text}; path=/"])
        self.assertEqual(reply.headers["Cache-Control"], "no-store, no-cache, must-revalidate")
        self.assertEqual(self.log(), "")

    def test_auto_start(self):
        self.write(".htaccess", "php_flag session.auto_start on")
        self.run_php("$_SESSION['a'] = 1;", headers=COOKIE)
        self.assertEqual(self.value_of("$_SESSION", headers=COOKIE), {"a": 1})

    def test_the_lock_loses_no_update(self):
        self.write("page.phtml", f"<?php {START} $n = $_SESSION['n'] ?? 0; usleep(5000); echo $_SESSION['n'] = $n + 1;")
        with ThreadPoolExecutor(8) as pool:
            counts = pool.map(lambda _: int(self.request("page.phtml", headers=COOKIE).text), range(24))
        self.assertEqual(sorted(counts), list(range(1, 25)))

    def test_waiting_for_the_lock_ends_with_the_time_limit(self):
        self.run_php(f"{START} $_SESSION['a'] = 1;", headers=COOKIE)
        hold = "flock($held = fopen(__DIR__ . '/sess_abc', 'r'), LOCK_EX); set_time_limit(1);"
        self.assertEqual(self.run_php(hold + START, headers=COOKIE).status, 500)
        self.assert_logged("Maximum execution time of 1 second exceeded")
        self.assertEqual(self.run_php(f"{START} echo $_SESSION['a'];", headers=COOKIE).text, "1")

    def test_a_site_that_shuts_itself_out_of_the_default_folder_keeps_its_sessions(self):
        code = "ini_set('open_basedir', __DIR__); session_start(); echo $_SESSION['v'] .= 'a';"
        self.assertEqual([self.run_php(code, headers=COOKIE).text for _ in range(2)], ["a", "aa"])


class CrampedApache(Apache):
    """A limit on the size of files stands in for a full disk: both cut a write short, and then fail it."""

    def launch(self, *options):
        limit = (1 << 19, 1 << 19)
        return super().launch(*options, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))


class FullDisk(unittest.TestCase):
    def test_a_failed_write_is_reported_and_leaves_the_old_session(self):
        with CrampedApache("PhtmlCacheSize 0") as server:
            server.write("set.phtml", f"<?php {START} $_SESSION['v'] = str_repeat('x', $_GET['size']);")
            server.write("get.phtml", f"<?php {START} echo $_SESSION['v'];")
            for size in (3, 1 << 20):
                server.request(f"/set.phtml?size={size}", headers=COOKIE)
            self.assertEqual(server.request("/get.phtml", headers=COOKIE).text, "xxx")
            self.assertIn("Failed to write session data (files)", server.log())

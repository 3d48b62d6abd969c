"""What keeps the sites of one server apart: their names, folders and settings."""

import hashlib
import os
import re
import signal
import unittest
from pathlib import Path

from apache import Apache, wait_for
from hosts import HostsTest, Site, make_folder

COOKIE = {"Cookie": "PHPSESSID=abc"}
COUNT_VISITS = "session_start(); echo $_SESSION['n'] = ($_SESSION['n'] ?? 0) + 1;"
UPLOAD = {
    "headers": {"Content-Type": "multipart/form-data; boundary=b"},
    "body": '--b\r\nContent-Disposition: form-data; name="f"; filename="a"\r\n\r\nsent\r\n--b--\r\n',
}


def visit(site, script="page.phtml"):
    return site.run_php(COUNT_VISITS, script, headers=COOKIE).text


class Sessions(HostsTest):
    ini = "session.save_path = {home}/outside"
    hosts = {
        "alpha": """
            <Directory {home}/www/alpha/guest>
                php_admin_value open_basedir {home}/www/alpha/guest
            </Directory>
        """,
        "beta": "php_admin_value session.save_path {home}/outside/",
        "own": "php_value session.save_path {home}/outside/own",
        "left": "php_admin_value session.save_path {home}/outside/both",
        "right": "php_admin_value session.save_path {home}/outside/both",
        "shop": "PhtmlSite firm",
        "blog": "PhtmlSite firm",
        "edited": "",
        "nosy": "php_admin_value open_basedir {home}",
    }

    def test_sites_on_the_servers_folder_have_their_own(self):
        self.assertEqual([visit(site) for site in (self.alpha, self.beta, self.alpha)], ["1", "1", "2"])
        self.assertEqual(visit(self.alpha, "guest/page.phtml"), "1")
        self.assertFalse((self.outside / "sess_abc").exists())

    def test_a_folder_of_its_own_is_kept(self):
        session = make_folder(self.outside / "own") / "sess_abc"
        session.write_text("n|i:41;")
        session.chmod(0o666)
        self.assertEqual([visit(self.own), session.read_text()], ["42", "n|i:42;"])

    def test_a_folder_that_two_are_given_is_divided(self):
        make_folder(self.outside / "both")
        self.assertEqual([visit(self.left), visit(self.right)], ["1", "1"])

    def test_hosts_with_one_name_are_one_site(self):
        self.assertEqual([visit(self.shop), visit(self.blog)], ["1", "2"])

    def test_the_folders_name_lasts_and_no_script_can_enter_it(self):
        self.assertEqual(visit(self.edited), "1")
        config = self.server.home / "httpd.conf"
        config.write_text(config.read_text().replace("/www/edited\n        \n", "/www/edited/:/usr/share/php\n"))
        self.server.process.send_signal(signal.SIGUSR1)
        self.assertTrue(wait_for(lambda: "/usr/share/php" in self.edited.value_of("ini_get('open_basedir')")))
        self.assertEqual(visit(self.edited), "2")

        (folder,) = self.outside.glob(f"phtml-private-*-{hashlib.sha256(b'edited').hexdigest()[:32]}")
        self.assertEqual((folder / "sessions/sess_abc").read_text(), "n|i:2;")
        found = self.nosy.value_of(f"""[is_dir('{self.outside}'), @file_get_contents('{folder}/sessions/sess_abc'),
            @scandir('{folder}'), @rename('{folder}', 'taken'), @ini_set('session.save_path', '{folder}/sessions')]""")
        self.assertEqual(found, [True, False, False, False, False])
        self.assertEqual(self.nosy.value_of("array_slice(scandir(dirname(sys_get_temp_dir())), 2)"), ["tmp"])


class Folders(HostsTest):
    ini = "disable_functions = strrev"
    hosts = {
        "alpha": "php_admin_value disable_functions strlen,ucfirst",
        "beta": "",
        "logger": """
            php_admin_value error_log {home}/www/logger/logs/php.log
            php_admin_value upload_tmp_dir {home}/www/logger/logs
            php_admin_value session.save_path {home}/www/logger/logs
        """,
    }
    config = """
        <VirtualHost *>
            ServerName soft
            DocumentRoot {home}/www
            php_value open_basedir {home}/www/beta
            php_value error_log {home}/outside/soft.log
        </VirtualHost>
    """

    def test_uploads_and_temporary_files_are_private(self):
        own = "$_FILES['f']['tmp_name']"
        path, text, made = self.alpha.value_of(f"[{own}, file_get_contents({own}), tempnam('', 'x')]", **UPLOAD)
        self.assertEqual([text, os.path.dirname(path)], ["sent", os.path.dirname(made)])
        self.assertEqual([site.value_of(f"@is_file('{made}')") for site in (self.alpha, self.beta)], [True, False])

    def test_a_link_does_not_lead_the_operators_paths_to_a_neighbour(self):
        use = "ini_set('open_basedir', __FILE__); error_log('a note'); @session_start(); echo $_FILES['f']['tmp_name'];"
        logs = make_folder(self.logger.folder / "logs")
        self.assertEqual(os.path.dirname(self.logger.run_php(use, **UPLOAD).text), str(logs))
        self.assertEqual(sorted(path.name[:4] for path in logs.iterdir()), ["php.", "sess"])
        logs.rename(logs.with_name("old"))
        logs.symlink_to(self.beta.folder)
        self.assertNotIn("beta", self.logger.run_php(use, **UPLOAD).text)
        self.assertEqual(list(self.beta.folder.iterdir()), [])

    def test_htaccess_cannot_widen_a_php_value(self):
        self.beta.write(".htaccess", "php_value open_basedir none")
        self.beta.write("page.phtml", "<?php error_log('a note'); echo json_encode([is_dir('.'), @is_dir('..')]);")
        self.assertEqual(self.server.request("/beta/page.phtml", headers={"Host": "soft"}).json(), [True, False])
        self.assertIn("a note", (self.outside / "soft.log").read_text())

    def test_a_host_disables_functions_on_top_of_php_ini(self):
        exist = "array_map('function_exists', ['strrev', 'strlen', 'ucfirst'])"
        self.assertEqual(self.alpha.value_of(exist), [False, False, False])
        self.assertEqual(self.beta.value_of(exist), [False, True, True])
        calls = [site.run_php("echo strlen($_SERVER['HTTP_HOST']);").status for site in (self.beta, self.alpha)]
        self.assertEqual(calls, [200, 500])

    def test_a_site_cannot_turn_on_the_status_page(self):
        self.alpha.write("a.x", "")
        for line in (
            "SetHandler phtml-status",
            "<Files a.x>\nSetHandler phtml-status\n</Files>",
            "AddHandler phtml-status .x",
            "ForceType phtml-status",
            "RewriteEngine On\nRewriteRule a.x - [H=phtml-status]",
        ):
            self.alpha.write(".htaccess", line)
            self.assertEqual(self.alpha.request("a.x").status, 403, line)


class Locales(HostsTest):
    hosts = {"alpha": "", "beta": ""}
    config = "StartServers 1\nServerLimit 1\nThreadsPerChild 4\nMaxRequestWorkers 4"

    def test_a_site_that_has_tried_too_many_names_keeps_its_old_ones_and_spares_its_neighbour(self):
        self.alpha.run_php("setlocale(LC_ALL, 'C.UTF-8'); for ($i = 0; $i < 1000; $i++) setlocale(LC_ALL, \"x$i\");")
        tries = "array_map(fn($name) => setlocale(LC_ALL, $name), ['C.utf8', 'C', 'C.UTF-8'])"
        self.assertEqual(self.alpha.value_of(tries), [False, "C", "C.UTF-8"])
        self.assertEqual(self.beta.value_of(tries), ["C.utf8", "C", "C.UTF-8"])


class Manual(unittest.TestCase):
    def test_the_virtual_host_to_copy_works(self):
        manual = (Path(__file__).resolve().parents[2] / "docs/hosting.md").read_text()
        host = re.search(r"(?s)<VirtualHost \*:80>.*?</VirtualHost>", manual)[0]
        host = host.replace("*:80", "*").replace("/srv/shop", "{home}/www/shop.example").replace(" SetEnvIf", "")
        server = Apache(host, "sys_temp_dir = {home}/www")
        shop = Site(server, "shop.example")
        make_folder(shop.folder / "www")
        with server:
            shop.write("www/index.phtml", f"<?php {COUNT_VISITS} echo ini_get('precision'), @is_dir('/') ? '!' : '';")
            shop.write("www/.htaccess", "Options -Indexes\nphp_value precision 9\nRewriteEngine On\nRewriteRule ^a /")
            self.assertEqual([shop.request("a", headers=COOKIE).text for _ in range(2)], ["19", "29"])
            shop.write("www/.htaccess", "Options +FollowSymLinks")
            self.assertEqual(shop.request("").status, 500)

"""Which files run, and the settings that .user.ini gives them."""

import unittest

from apache import Apache, ApacheTest, wait_for


class Extensions(ApacheTest):
    config = """
        <Directory {home}/www/test_a_list_replaces_the_rule>
            PhtmlExtensions .phtml jpg
        </Directory>
    """

    def statuses(self, htaccess, *names):
        self.write(".htaccess", htaccess)
        for name in names:
            self.write(name, "<?php http_response_code(201);")
        return [self.request(name).status for name in names]

    def test_an_inner_extension_is_refused(self):
        self.assertEqual(
            self.statuses("", "a.b.phtml", "a.phtml.jpg", "a.PHTML.", "a.phtml.PHTML"), [201, 403, 403, 201]
        )
        self.assertEqual(self.statuses("AddType application/x-httpd-php .p", "a.b.p", "a.p.bak"), [201, 403])
        self.assert_logged("its last extension is not a script's")

    def test_any_name_that_the_site_chose_runs(self):
        self.assertEqual(self.statuses("AddHandler phtml-script .html", "a.phtml.html", "a.b.html"), [201, 201])
        for line in (
            "SetHandler phtml-script",
            "ForceType application/x-httpd-php",
            "RewriteEngine On\nRewriteRule . - [H=phtml-script]",
        ):
            self.assertEqual(self.statuses(line, "bare", "a.b.jpg", "a.phtml.jpg"), [201, 201, 201], line)

    def test_a_list_replaces_the_rule(self):
        found = self.statuses("AddHandler phtml-script .html", "a.phtml", "a.phtml.JPG", "a.html")
        self.assertEqual(found, [201, 201, 403])
        self.assertEqual(self.statuses("PhtmlExtensions *", "a.phtml"), [500])


class UserIni(ApacheTest):
    config = "php_admin_value memory_limit 32M\nphp_admin_value open_basedir {home}/www"

    def test_the_nearest_file_wins_and_an_edit_shows_at_once(self):
        self.write(".htaccess", "php_value precision 3")
        self.write(".user.ini", '\ufeffprecision = 5\r\nerror_reporting = E_ALL & ~E_NOTICE\r\nuser_agent="a;b"\r\n')
        self.write(
            "a/b/page.phtml", "<?php echo ini_get('precision'), ' ', error_reporting() & 10, ini_get('user_agent');"
        )
        self.assertEqual(self.request("a/b/page.phtml").text, "5 2a;b")
        self.write("a/.user.ini", "precision = 6")
        self.assertEqual(self.request("a/b/page.phtml").text, "6 2a;b")

    def test_a_new_file_is_found(self):
        self.assertEqual(self.run_php("echo 'page';").text, "page")
        self.write("first.phtml", "first ")
        self.write(".user.ini", "auto_prepend_file = first.phtml")
        self.assertTrue(wait_for(lambda: self.request("page.phtml").text == "first page"))

    def test_it_has_only_a_sites_rights(self):
        self.write(".user.ini", "memory_limit = 1G\nopen_basedir = /\nphtml.allow_exec = 1\nprecision = 4")
        found = self.value_of(
            "[ini_get('memory_limit'), @is_dir('/'), ini_get('phtml.allow_exec'), ini_get('precision')]"
        )
        self.assertEqual(found, ["32M", False, "0", "4"])

    def test_a_link_that_leads_outside_is_not_read(self):
        (self.server.home / "other.ini").write_text("precision = 4")
        (self.folder / ".user.ini").symlink_to(self.server.home / "other.ini")
        self.assertEqual(self.value_of("ini_get('precision')"), "14")

    def test_a_bad_file_is_named(self):
        self.write(".user.ini", "precision = 4\n= 1")
        self.assertEqual(self.value_of("ini_get('precision')"), "4")
        self.assert_logged(".user.ini on line 2")
        self.write(".user.ini", "precision = 4\n" + ";" * 70000)
        self.assertEqual(self.value_of("ini_get('precision')"), "14")
        self.assert_logged("is larger than 65536 bytes")


class BadDirectives(unittest.TestCase):
    def test_each_says_what_it_expects(self):
        for line in (
            "PhtmlExtensions *.php",
            "PhtmlMaxActive many",
            "PhtmlMaxActive 2 -1",
            "PhtmlMaxActive 2 2 soon",
            "PhtmlSlowAfter 1h",
            "PhtmlSlowLog |cat",
            "PhtmlSite everybody",
        ):
            self.assertIn(f"{line.split()[0]}: expected", Apache(line).configuration_error())

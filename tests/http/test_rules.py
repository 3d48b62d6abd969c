"""PhtmlSet and PhtmlRewrite. Expected values are those of nginx 1.22, except where docs/rules.md names a difference."""

import unittest

from apache import Apache, ApacheTest

LINES = r"""
PhtmlSet $site main;
PhtmlRewrite ^/path/([^/]*)$ /to/$1 redirect;   # as it stood in nginx.conf
PhtmlRewrite ^/query/(.*)$ /to?q=$1 permanent
PhtmlRewrite ^/drop/(.*)$ /to/$1? redirect
PhtmlRewrite ^/away/(.*)$ $scheme://other.example/$1
PhtmlRewrite ^/raw/ /to$uri redirect
PhtmlRewrite "^/quoted/(?<pair>\w{2})(z)?(.*);$" '/show.php?$pair-$2-$3-$4\'' last
PhtmlRewrite ^/variables /show.php?$arg_A,$cookie_c,$http_x_y,$host,$request_method,$remote_addr,$request_uri? last
PhtmlRewrite ^/front/(.*)$ /front/show.php?q=$1 last
PhtmlRewrite ^/keep /show.php last
PhtmlRewrite ^/folder /folder/ break
PhtmlRewrite ^/file$ /files/$arg_name break
PhtmlRewrite ^/break /a.txt break
PhtmlRewrite ^/last /a.txt last
PhtmlRewrite ^/plain /a.txt
PhtmlRewrite ^/a\.txt$ /b.txt break
PhtmlRewrite ^/count/x(x*)$ /count/$1 last
PhtmlRewrite ^/count/$ /b.txt break
PhtmlRewrite ^/grow/(.*)$ /grow/$1$1$1$1$1$1$1$1 last
PhtmlRewrite ^/capture/(.*)$ /server.php
PhtmlSet $Kept "[$1]"
PhtmlSet $path_info forged
PhtmlRewrite ^/never(.*)$ /
PhtmlSet $kept "$KEPT[$1]"
"""
CONFIG = """
AddHandler phtml-script .php
ErrorDocument 404 /site.php
CustomLog {home}/access.log "%U %{site}e"
<Location /private>
    Require all denied
</Location>
<VirtualHost *>
</VirtualHost>
<VirtualHost *>
    ServerName second.example
    PhtmlSet $site $site+second
    PhtmlSet $args $args&added=1
</VirtualHost>
"""


class Rules(ApacheTest):
    config = LINES + CONFIG

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name in ("show.php", "front/show.php"):
            cls.server.write(name, "<?= $_SERVER['QUERY_STRING'];")
        for name in ("site.php", "folder/index.phtml"):
            cls.server.write(name, "<?= $_SERVER['site'], ' ', $_SERVER['QUERY_STRING'];")
        cls.server.write("server.php", "<?= json_encode($_SERVER);")
        for name in ("a.txt", "b.txt", "files/c.txt", "private/d.txt"):
            cls.server.write(name, name)

    def text(self, target, **headers):
        return self.server.request(target, headers=headers).text

    def test_redirects(self):
        for target, status, location in (
            ("/path/a?b=1", 302, "/to/a?b=1"),
            ("/path/a%20b%26c%25%C3%A9+", 302, "/to/a%20b&c%25%C3%A9+"),
            ("/query/a&b?c=1", 301, "/to?q=a&b&c=1"),
            ("/query/a%26b+c", 301, "/to?q=a%26b%2Bc"),
            ("/drop/a?b=1", 302, "/to/a"),
            ("/away/a?b=1", 302, "http://other.example/a?b=1"),
            ("/raw/a%0D%0AForged:%201", 302, "/to/raw/a%0D%0AForged:%201"),
        ):
            reply = self.server.request(target, headers={"Host": "site.example"})
            absolute = f"http://site.example{location}" if location.startswith("/") else location
            self.assertEqual((reply.status, reply.headers["Location"]), (status, absolute))

    def test_the_old_query_follows_the_new(self):
        self.assertEqual(self.text("/front/a%26b?c=1"), "q=a%26b&c=1")
        self.assertEqual(self.text("/keep?c=1"), "c=1")

    def test_words_are_split_as_nginx_does(self):
        self.assertEqual(self.text("/quoted/abcd;"), "ab--cd-'")

    def test_the_requests_variables(self):
        headers = {"Cookie": "cc=1; C=2; c=3", "X-Y": "4", "Host": "Site.Example:81"}
        self.assertEqual(
            self.text("/variables?ba=0&a=%35&a=6", **headers),
            "%35,2,4,site.example,GET,127.0.0.1,/variables?ba=0&a=%35&a=6",
        )

    def test_break_alone_keeps_the_new_path_from_the_lines(self):
        self.assertEqual([self.text(path) for path in ("/break", "/last", "/plain")], ["a.txt", "b.txt", "b.txt"])

    def test_ten_rounds_are_the_limit(self):
        self.assertEqual(self.text("/count/" + "x" * 10), "b.txt")
        self.assertEqual(self.server.request("/count/" + "x" * 11).status, 500)
        self.assert_logged("still being rewritten after 10 rounds")

    def test_a_path_cannot_grow_without_limit(self):
        self.assertEqual(self.server.request("/grow/" + "x" * 100).status, 500)
        self.assert_logged("longer than 64 KB")

    def test_a_variable_cannot_lead_around_access_rules(self):
        self.assertEqual(self.text("/file?name=c.txt"), "files/c.txt")
        self.assertEqual(self.server.request("/file?name=../private/d.txt").status, 403)
        self.assertEqual(self.server.request("/file?name=../../httpd.conf").status, 400)

    def test_captures_last_until_the_next_pattern(self):
        self.assertEqual(self.server.request("/capture/a").json()["Kept"], "[a][]")

    def test_set_variables_reach_scripts_and_logs(self):
        for target in ("/site.php", "/folder", "/missing"):
            self.assertEqual(self.text(target), "main ")
        self.assertIn("/site.php main", (self.server.home / "access.log").read_text())

    def test_the_servers_variables_are_left_alone(self):
        variables = self.server.request("/server.php/extra").json()
        self.assertEqual((variables["PATH_INFO"], variables.get("path_info")), ("/extra", None))

    def test_a_virtual_hosts_lines_follow_the_servers(self):
        self.assertEqual(self.text("/site.php?a=1", Host="second.example"), "main+second a=1&added=1")

    def test_a_site_cannot_add_lines(self):
        self.write(".htaccess", "PhtmlSet $a b")
        self.assertEqual(self.request("").status, 500)


class Mistakes(unittest.TestCase):
    def test_each_stops_apache_and_is_named(self):
        for line, message in (
            ("PhtmlRewrite ^/ /$nowhere", "unknown variable $nowhere"),
            ("PhtmlRewrite ^/( /a", "bad pattern '^/(': missing closing parenthesis"),
            ("PhtmlRewrite ^/ /a lsat", "got 'lsat'"),
            ("PhtmlRewrite ^/", "expected a pattern, a replacement"),
            ("PhtmlRewrite ^/ /a$", "expected $name"),
            ('PhtmlSet $a "b', "must end with its quote"),
            ("PhtmlSet a b", "expected $name and one value"),
            ("PhtmlSet $uri /", "$uri is the request's own"),
            ("<Location />\nPhtmlSet $a b\n</Location>", "not allowed"),
        ):
            self.assertIn(message, Apache(line).configuration_error())

    def test_a_variable_may_be_set_after_its_use(self):
        self.assertEqual(Apache("PhtmlSet $a $b\nPhtmlSet $b 1").configuration_error(), "")

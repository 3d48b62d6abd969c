"""The four programs of PHP Tools, as handlers."""

from datetime import UTC, datetime
from urllib.parse import quote

from apache import FORM
from tools_site import LOGIN, ToolsSite


class Phpl(ToolsSite):
    def setUp(self):
        super().setUp()
        self.keep("All.acc", "noinfo *")

    def test_a_page_is_found_beside_the_program_or_from_the_root(self):
        self.write("sub/a b.htm", "<!--$filename--><!--$plusemail--> <!--$total-->")
        self.assertEqual(self.text("phpl.cgi?sub/a%20b.htm+bo@x"), "sub/a b.htm+bo@x 1")
        self.assertEqual(self.text(f"phpl.cgi?{self.name}/sub/a%20b.htm"), f"{self.name}/sub/a b.htm 2")

    def test_a_users_page(self):
        self.server.write("homes/ann/page.htm", "<!--$filename-->")
        self.assertEqual(self.text("phpl.cgi?~ann/page.htm"), "~ann/page.htm")

    def test_a_confined_site(self):
        self.write("page.html", "<!--$total-->")
        self.assertEqual(self.text("phpl.cgi?page.html"), "1")
        self.assertEqual(self.post("phpf.cgi?form", a="1").status, 200)
        self.write(".htaccess", f"php_value phtml.form_dir {self.logs}")
        self.assertEqual(self.post("phpf.cgi?form", a="1").status, 500)
        self.keep("page.acc", "ban *")
        self.write(".htaccess", f"php_value phtml.refusal_page {self.logs}/page.acc")
        self.assertEqual(self.text("page.html"), "")

    def test_text_is_preformatted(self):
        self.write("notes.txt", "<!--$version-->\n")
        self.assertEqual(self.text("phpl.cgi?notes.txt"), "<pre>\n1.0.8\n</pre>\n")

    def test_errors_have_status_200_and_show_nothing(self):
        self.write("page.htm", "secret")
        self.write("page.acc", "secret")
        for query in ("", "env", "page.acc", f"../{self.name}/page.htm", "page.htm+a=b", "page.htm%00", "%3Cb%3E"):
            reply = self.request(f"phpl.cgi?{query}")
            self.assertEqual(reply.status, 200)
            self.assertIn("<title>Error</title>", reply.text)
            self.assertNotRegex(reply.text, "secret|<b>|PATH")
        self.assertIn("PHP Tools 1.0.8", self.text("phpl.cgi?version"))

    def test_a_log_in_the_web_tree_is_never_expanded(self):
        self.write("exec/.htaccess", "DirectoryIndex page.log")
        self.write("exec/page.log", "Feb 30 07:05 host <!--! echo planted -->")
        for path in ("exec/page.log", "exec/"):
            self.assertIn("may not be shown", self.text(f"phpl.cgi?{path}"))

    def test_apaches_access_rules_hold(self):
        self.write("denied/.htaccess", "Require all denied")
        self.write("members/.htaccess", self.login_rules())
        for folder in ("denied", "members"):
            self.write(f"{folder}/page.htm", "secret\n</body>")
        for program in ("phpl.cgi?", "phpf.cgi?show+", "phpf.cgi?dynamic+"):
            self.assertEqual(self.request(f"{program}denied/page.htm").status, 403)
            reply = self.request(f"{program}members/page.htm")
            self.assertEqual((reply.status, reply.headers["WWW-Authenticate"]), (401, 'Basic realm="site"'))
        self.assertIn("secret", self.text("phpl.cgi?members/page.htm", LOGIN))

    def test_no_other_scripts_source_is_shown(self):
        self.write(
            "new/.htaccess", "PhtmlDialect php8\nAddType application/x-httpd-php .php\nAddHandler cgi-script .pl"
        )
        for name in ("a.html", "a.php", "a.pl"):
            self.write(f"new/{name}", "<?php $password=1;")
            self.assertEqual(self.request(f"phpl.cgi?new/{name}").status, 403)

    def test_a_dialect_from_user_ini_counts_too(self):
        self.write(".user.ini", "phtml.dialect=php8")
        self.write("a.html", "<?php $password=1;")
        self.assertEqual(self.request("phpl.cgi?a.html").status, 403)

    def test_a_name_that_may_not_run_is_refused(self):
        self.write("photo.html.jpg", "")
        self.assertEqual(self.request("phpl.cgi?photo.html.jpg").status, 403)

    def test_a_program_elsewhere_does_not_lift_a_pages_rules(self):
        self.write("page.html", "secret\n</body>")
        self.write("uncounted/index.html", "")
        self.keep("page.acc", "ban *")
        for program in ("phpl.cgi?", "phpf.cgi?dynamic+"):
            self.assertEqual(self.text(f"uncounted/{program}{self.name}/page.html"), "")

    def test_a_link_is_counted_and_followed(self):
        for url in ("http://site.example/a", "https://FRIEND.example:8443/?a%3Db"):
            reply = self.request(f"phpl.cgi?{url}+out+bo@x", headers={"Host": "site.example"})
            self.assertEqual((reply.status, reply.headers["Location"]), (302, url.replace("%3D", "=")))
        self.assertRegex(self.kept("out.cnt"), r"\A2 .*\n.*\nbo@x\n")

    def test_no_link_leaves_for_another_host(self):
        for url in (
            "http://other.example/",
            "http://friend.example.other.example/",
            "http://friend.example@other.example/",
            "http://friend.example:1@other.example/",
            "//other.example/://",
            "///other.example/://",
            "/\\other.example/://",
            "/\t/other.example/://",
            "http:other.example/://",
            "javascript://friend.example/%0Aalert(1)",
        ):
            reply = self.request(f"phpl.cgi?{quote(url)}+out")
            self.assertEqual((reply.status, reply.headers["Location"]), (403, None), url)
        self.assertFalse((self.logs / "out.cnt").exists())

    def test_visitors_cannot_fill_the_log_folder(self):
        for number in range(2000):
            (self.logs / f"{number}.cnt").touch()
        self.assertEqual(self.request("phpl.cgi?http://friend.example/+new").status, 302)
        self.assertFalse((self.logs / "new.cnt").exists())


class Phpf(ToolsSite):
    def results(self, name):
        return (self.folder / "forms" / name).read_text()

    def test_a_form_is_stored_under_the_referring_pages_name(self):
        for referrer, name in (
            ("http://h/a/poll.html", "poll"),
            ("http://h/phpl.cgi?a/quiz.html+a@b.c", "quiz"),
            ("", "form"),
        ):
            reply = self.request("phpf.cgi?form", "a=1&a=2&b=&c=x%0D%0Ay%0Aadmin%3D1", FORM | {"Referer": referrer})
            self.assertIn("Thank you", reply.text)
            self.assertEqual(self.results(f"{name}.res"), "a=1\na=2\nb=\nc=x\ny admin=1\n")

    def test_the_redirect_after_it(self):
        for url, location in (("thanks.html", "thanks.html"), ("http://other.example/", None), ("debug", None)):
            self.assertEqual(self.post(f"phpf.cgi?form+{url}+forms/a.res", a="1").headers["Location"], location)
        self.assertEqual(self.results("a.res"), "a=1\n" * 3)

    def test_results_go_only_to_their_folder(self):
        page = self.write("page.txt", "page")
        page.chmod(0o666)
        for name in ("../page.txt", "forms/.htaccess", "forms/a.html", "a.php", "All.acc"):
            self.assertEqual(self.post(f"phpf.cgi?form+x+{name}", a="1").status, 403)
        self.post(f"phpf.cgi?form+x+{page}", a="1")
        self.assertEqual((page.read_text(), self.results("page.txt")), ("page", "a=1\n"))

    def test_a_form_that_cannot_be_stored_says_so(self):
        self.write("forms", "not a folder")
        self.assertEqual(self.post("phpf.cgi?form", a="1").status, 500)
        self.assert_logged("cannot store a form")

    def test_showing_results(self):
        self.write(
            "forms/poll.res",
            'Name=A & B\nhidden=1\nnote=two\nlines\nurl=http://a/"\nmail=a@b\nName=C\nnote=\nurl=javascript:go()\n',
        )
        self.assertIn(
            "<h1>poll Results</h1>\n<b>Name:</b> <b>A &amp; B</b><br><b>note:</b> <i>two\nlines</i> "
            '<b>url:</b> <a href="http://a/&quot;">http://a/&quot;</a><br>\n'
            '<b>mail:</b> <a href="mailto:a@b">a@b</a> \n'
            "<hr>&lt;script&gt;<b>Name:</b> <b>C</b><br><b>url:</b> javascript:go()<br>\n</body>",
            self.text("phpf.cgi?show+forms/poll.res+x%3Chr%3E%3Cscript%3E+Bname+iNOTE+Lurl+mmail"),
        )

    def test_a_guest_book_in_the_form_folder_keeps_its_entries(self):
        self.write("forms/book.htm", "<body>\n</BODY>\nname=Old").chmod(0o666)
        reply = self.post("phpf.cgi?dynamic+forms/book.htm+Tname", name="<New>")
        self.assertEqual(reply.text, "<body>\n<b>name:</b> Old<br><b>name:</b>  New <br></BODY>\n")
        self.assertEqual(self.results("book.htm"), "<body>\n</BODY>\nname=Old\nname= New \n")

    def test_a_guest_book_elsewhere_is_not_written(self):
        source = "<body><!-- note -->\n</body>\nname=Old\n"
        self.write("book.htm", source).chmod(0o666)
        self.post("phpf.cgi?dynamic+book.htm+tname", name="New")
        self.assertEqual(
            self.text("phpf.cgi?dynamic+book.htm+tname"), "<body>\n<b>name:</b> Old <b>name:</b> New </body>\n"
        )
        self.assertEqual((self.folder / "book.htm").read_text(), source)


class Viewers(ToolsSite):
    def setUp(self):
        super().setUp()
        self.write(".htaccess", "Require ip 127.0.0.1")
        self.keep("page.cnt", "42 3\n7:05 on Feb 30\n<i>@x\n")
        self.keep(
            "page.log",
            "Feb 30 07:05 old.example Mosaic <b>\x1ba@b http://one/\nnot a line\n"
            f"{datetime.now(UTC):%b %d} 08:00 new.example Lynx\x1bnone javascript:go()\n"
            "Feb 30 07:06 old.example Mosaic\x1bnone http://one/\n",
        )

    def test_who_may_look(self):
        for rules, headers, status in (
            ("", {}, 403),
            ("Require all granted", LOGIN, 403),
            ("<RequireAll>\nRequire all granted\nRequire not ip 192.0.2.0/24 2001:db8::/32\n</RequireAll>", {}, 403),
            ("Require local", {}, 200),
            ("SetEnvIf Request_URI . everyone\nRequire env everyone", {}, 200),
            (self.login_rules(), LOGIN, 200),
            (self.login_rules() + "Require ip 127.0.0.0/8", {}, 200),
        ):
            self.write(".htaccess", rules)
            for program in ("phplmon.cgi", "phplview.cgi?page.log"):
                self.assertEqual(self.request(program, headers=headers).status, status, rules)
        self.assertNotIn("denied by server configuration", self.log())

    def test_the_overview(self):
        self.assertIn(
            '<tr><td>page</td><td><a href="phplview.cgi?page.log+dherb">42</a></td>'
            '<td><a href="phplview.cgi?page.log+dherbt">3</a></td><td>7:05 on Feb 30</td><td>&lt;i&gt;@x</td></tr>',
            self.text("phplmon.cgi"),
        )
        self.assertRegex(self.text("phplmon.cgi?text"), r"<pre>\n.*\npage +42 +3 +7:05 on Feb 30 +&lt;i&gt;@x\n</pre>")

    def test_referrers_are_collected_once(self):
        self.keep("page.ref", "http://earlier/\n")
        for query in ("ref_update", "ref_update+page.html"):
            self.request(f"phplmon.cgi?{query}")
        self.assertEqual(self.kept("page.ref"), "http://earlier/\nhttp://one/\n")
        self.assertIn('<a href="http://one/">', self.text("phplmon.cgi?ref_show+page"))
        self.assertNotIn("http://one/", self.text("phplmon.cgi?ref_show+other"))

    def test_a_logs_columns(self):
        self.assertIn(
            "<tr><td>old.example</td><td>Mosaic &lt;b&gt;</td></tr>", self.text("phplview.cgi?/old/logs/page.log+hb")
        )
        self.assertIn("<pre>\nnew.example none \n</pre>", self.text("phplview.cgi?page.log+heta"))
        self.assertIn(
            "<tr><td>Feb 30 07:05</td><td>http://one/</td></tr>",
            self.post("phplview.cgi?page.log+h", show_date="on", show_ref="on").text,
        )

    def test_only_logs_are_shown(self):
        self.keep("page.acc", "Feb 30 07:05 secret")
        for path in ("page.acc", "../error.log", f"{self.server.home}/error.log"):
            self.assertIn("There is no log", self.text(f"phplview.cgi?{path}"))

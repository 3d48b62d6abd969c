"""PHP Tools pages: the counter, log, footer and access rules."""

import fcntl
import os
import re
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from apache import BUILD, FORM
from tools_site import LOGIN, ToolsSite

COUNTS = "<!--$total--> <!--$today--> <!--$lasttime--> <!--$lastuser-->|"


class Counting(ToolsSite):
    def setUp(self):
        super().setUp()
        self.page = self.write("page.html", COUNTS)

    def counts(self, tail=""):
        return self.text(f"page.html{tail}").partition("|")[0]

    def test_the_footer_and_the_files(self):
        os.utime(self.page, (0, datetime(1996, 3, 4, 5, 6, tzinfo=UTC).timestamp()))
        reply = self.request("page.html?bo@x", headers={"User-Agent": "Lynx/2 x", "Referer": "http://r/"})
        self.assertEqual(reply.headers["Content-Type"], "text/html")
        self.assertEqual(
            reply.text,
            '1 1 Never Nobody|<hr size=3 width=400 align="center"><font size=2><center>Last access at Never by Nobody\n'
            '<br>This page has been accessed a total of <a href="phplmon.cgi"><b>1</b></a> times now! <b>1</b> time '
            "today.<br>Page was last updated on Mar 4, 1996 at 5:06.</center></font>",
        )
        self.assertRegex(self.kept("page.cnt"), r"\A1 1\n1?\d?\d:\d\d on \w{3} \d\d\nbo@x\n\Z")
        self.assertRegex(self.text("page.html"), r"(?s)\A2 2 .* bo@x\|.*<b>2</b> times today")
        self.assertRegex(
            self.kept("page.log"),
            r"\A\w{3} \d\d \d\d:\d\d 127.0.0.1 Lynx/2 x\x1bbo@x http://r/\n.{12} 127.0.0.1 unknown\x1bnone none\n\Z",
        )

    def test_an_old_counter_goes_on_and_today_starts_again(self):
        self.keep("page.cnt", "\ufeff99 7\r\n9:30 on Feb 30\r\n<i>@x\r\nleft over\n")
        self.assertEqual(self.counts(), "100 1 9:30 on Feb 30 &lt;i&gt;@x")

    def test_a_damaged_counter_is_left_alone(self):
        self.keep("page.cnt", "many\n")
        self.assertEqual(self.counts(), "0 0 Never Nobody")
        self.assertEqual(self.kept("page.cnt"), "many\n")
        self.assert_logged("page.cnt: its first line is not two numbers")

    def test_no_hit_is_lost(self):
        with ThreadPoolExecutor(8) as pool:
            totals = sorted(pool.map(lambda _: int(self.counts().split()[0]), range(120)))
        self.assertEqual(totals, list(range(1, 121)))
        self.assertEqual(self.kept("page.log").count("\n"), 120)

    def test_a_process_that_dies_in_its_write_loses_no_count(self):
        self.keep("page.cnt", "99 7\n9:30 on Feb 30\nNobody\n")
        done = subprocess.run(
            [BUILD / "phtml", "-n", "--dialect", "tools", "-d", f"phtml.log_dir={self.logs}", self.page],
            capture_output=True,
            preexec_fn=lambda: [
                resource.setrlimit(kind, (0, 0)) for kind in (resource.RLIMIT_FSIZE, resource.RLIMIT_CORE)
            ],
        )
        self.assertEqual(done.returncode, -signal.SIGXFSZ)
        self.assertEqual(self.counts(), "100 1 9:30 on Feb 30 Nobody")

    def test_a_lock_is_awaited_no_longer_than_the_requests_time(self):
        self.write(".htaccess", "php_value max_execution_time 1")
        self.keep("page.cnt", "")
        with open(self.logs / "page.cnt", "w") as held:
            fcntl.lockf(held, fcntl.LOCK_EX)
            self.assertEqual(self.request("page.html").status, 500)
        self.assertEqual(self.counts(), "1 1 Never Nobody")

    def test_a_visitor_cannot_forge_a_line(self):
        self.keep("page.log", "Jan 01 00:00 cut sho")
        self.post("page.html", {"User-Agent": "a\tb"}, http_referer="x\nJan 01 00:00 \x1bforged", email="a\nb@c")
        self.assertRegex(self.kept("page.log"), r"\A.* sho\n.* a b\x1bnone x Jan 01 00:00  forged\n\Z")

    def test_no_link_in_the_log_folder_is_followed(self):
        victim = self.write("victim", "")
        victim.chmod(0o666)
        (self.logs / "page.log").symlink_to(victim)
        self.counts()
        self.assertEqual(victim.read_text(), "")

    def test_without_a_log_folder_nothing_is_counted(self):
        self.write("uncounted/page.html", COUNTS)
        self.assertEqual(self.text("uncounted/page.html"), "0 0 Never Nobody|")


class Pages(ToolsSite):
    def test_browsers(self):
        self.write("uncounted/page.html", "<!--$short_browser-->|<!--$browser-->")
        for browser, short in (("A/1 (b) c", "A/1"), ("A b/1 c", "A b/1"), ("A b c", "A b c"), ("<A/1> b", "<A/1>")):
            expected = f"{short}|{browser}".replace("<", "&lt;").replace(">", "&gt;")
            self.assertEqual(self.text("uncounted/page.html", {"User-Agent": browser}), expected)

    def test_a_page_may_have_any_bytes_and_long_lines(self):
        text = b"\xef\xbb\xbf\xe9\0" + b"x" * 600
        self.write("uncounted/a b.html", "").write_bytes(text + b"<!--$a-->\r\n")
        self.assertEqual(self.request("uncounted/a%20b.html", "a=%E9", FORM).body, text + b"\xe9\r\n")

    def test_commands_need_the_operators_word(self):
        for folder in ("exec", "uncounted"):
            self.write(f"{folder}/page.html", "[<!--! printf %s $browser; ls -->]")
        self.assertRegex(self.text("exec/page.html", {"User-Agent": "$(id);"}), r"\A\[\$\(id\);page.html\n]")
        self.assertEqual(self.text("exec/phpl.cgi?" + f"/{self.name}/uncounted/page.html"), "[]")
        self.assert_logged("run only with PhtmlAllowExec On")

    def test_a_form_past_a_limit_is_refused(self):
        self.write(".htaccess", "php_value post_max_size 20\nphp_value max_input_vars 2")
        self.write("page.html", "")
        statuses = [
            self.request("page.html", body, FORM).status for body in ("a=1&b=2", "a=1&b=2&c=3", "a=" + "x" * 19)
        ]
        self.assertEqual(statuses, [200, 413, 413])


class AccessRules(ToolsSite):
    def setUp(self):
        super().setUp()
        self.write("page.html", "shown <!--$total-->")
        self.write("NoAccess.html", "refused <!--$total--> <!--$version-->")

    def title(self, **fields):
        return re.search(r"<title>(.*)</title>|shown|refused|own \w+", self.post("page.html", **fields).text)[0]

    def test_who_is_let_in(self):
        headers = {"User-Agent": "Web Crawler*/1", "Referer": "http://there/"}
        for everyones, own, is_let_in in (
            ("", "# ban *\n\n  BAN\tUNKNOWN@127.0.0.?  ", False),
            ("", "ban 127.0.0.1", True),
            ("", "allow *@127.*\nban *", True),
            ("allow *", "ban *", False),
            ("ban *", "allow *", False),
            ("", "private \nallow *@10.*", False),
            ("", "private", False),
            ("private \nallow *1", "private \npublic ", True),
            ("", r"ban browser:web *\*/?", False),
            ("", r"ban browser:web \*", True),
            ("", "\ufeffban referer:*//there/\r\n", False),
            ("", "ban mail:*", True),
            ("", "private \nallow mail:*", False),
            ("", "noinfo *\nnoinfo *\nban *", False),
        ):
            with self.subTest(everyones=everyones, own=own):
                self.keep("All.acc", everyones)
                self.keep("page.acc", own)
                self.assertEqual(self.text("page.html", headers).startswith("shown"), is_let_in)
        self.assert_logged("page.acc refuses by its line 'private'")

    def test_a_refusal_is_the_sites_page_and_is_not_counted(self):
        self.keep("page.acc", "ban *")
        reply = self.request("page.html")
        self.assertEqual((reply.status, reply.text, os.listdir(self.logs)), (200, "refused 0 1.0.8", ["page.acc"]))
        self.write(".htaccess", "php_value phtml.refusal_page missing.html")
        self.assertEqual(self.text("page.html"), "")

    def test_what_is_no_rule_refuses_and_is_logged(self):
        for line in ("bann *", "ban", "password secret", "#\rban *"):
            self.keep("page.acc", f"allow *\n{line}\n")
            self.assertEqual(self.title(), "refused")
        self.assert_logged("page.acc is not a rule: bann *")

    def test_rules_that_cannot_be_opened_refuse(self):
        (self.logs / "All.acc").mkdir()
        self.assertEqual(self.title(), "refused")
        (self.logs / "All.acc").rmdir()
        self.logs.rmdir()
        self.assertEqual(self.title(), "refused")

    def test_nolog_and_noinfo(self):
        self.keep("page.cnt", "5 1\n9:30 on Feb 30\nNobody\n")
        self.keep("All.acc", "noinfo *\nnolog *")
        self.assertEqual(self.text("page.html"), "shown 5")
        self.keep("page.acc", "info *")
        self.assertIn("<b>5</b>", self.text("page.html"))
        self.assertFalse((self.logs / "page.log").exists())

    def test_the_user_is_apaches(self):
        self.write(".htaccess", self.login_rules())
        self.keep("page.acc", "private \nallow ann@*")
        self.assertIn("shown", self.text("page.html", LOGIN))

    def test_the_forms(self):
        self.keep("All.acc", "email *\npassword sesame *")
        for fields, title in (
            ({}, "Email Address and Password Required"),
            ({"email": "a@b"}, "Password Required"),
            ({"password": "sesame"}, "Email Address Required"),
            ({"email": "a@b", "password": "Sesame"}, "Wrong Password!"),
        ):
            self.assertEqual(self.title(**fields), f"<title>{title}</title>")
        self.assertEqual(self.title(email="a@b", password="sesame"), "shown")
        self.keep("page.acc", "noemail *\nnopassword *")
        self.assertEqual(self.title(), "shown")

    def test_a_form_carries_what_is_known(self):
        self.keep("page.acc", "password sesame *")
        form = self.post("phpl.cgi?page.html", {"Referer": 'http://r/"'}, email="a@b").text
        for part in ('action="phpl.cgi?page.html"', '"http_referer" value="http://r/&quot;"', '"email" value="a@b"'):
            self.assertIn(part, form)

    def test_the_sites_own_forms(self):
        self.keep("page.acc", "emailform e.html\npasswordform p.html\nemail *\npassword sesame *")
        self.write("e.html", "own address")
        self.write("p.html", "own password")
        self.assertEqual((self.title(password="sesame"), self.title(email="a@b")), ("own address", "own password"))

    def test_a_private_page_asks_for_the_address_that_it_decides_by(self):
        self.keep("page.acc", "private \nemail *\nallow mail:*@here")
        self.assertEqual(self.title(), "<title>Email Address Required</title>")
        self.assertEqual((self.title(email="a@here"), self.title(email="a@there")), ("shown", "refused"))

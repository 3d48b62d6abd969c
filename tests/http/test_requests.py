"""A request's way in and out, and its failures, under each MPM."""

import contextlib
import hashlib
import signal
from pathlib import Path

from apache import FORM, ApacheTest, wait_for


class Event(ApacheTest):
    ini = "post_max_size = 1M\nupload_max_filesize = 512K\nmax_input_vars = 10"

    def test_query_form_and_cookies(self):
        found = self.value_of(
            "[$_GET, $_POST, $_COOKIE, $_SERVER['PATH_INFO']]",
            "/more?a[]=1&b.c=x+y",
            body="d[k]=%C3%A9",
            headers={**FORM, "Cookie": "e=1; e=2"},
        )
        self.assertEqual(found, [{"a": ["1"], "b_c": "x y"}, {"d": {"k": "é"}}, {"e": "1"}, "/more"])

    def test_a_chunked_form_past_the_limit_is_dropped(self):
        chunks = iter([b"a=", *[b"x" * 65536] * 17])
        self.assertEqual(self.value_of("$_POST", body=chunks, headers=FORM), [])
        self.assert_logged("exceeds")

    def test_an_upload_is_stored_and_then_removed(self):
        content = b"\r\n--boundar" * 30_000
        head = b'--boundary\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\n\r\n'
        path, size = self.value_of(
            "[$path = $_FILES['f']['tmp_name'], strlen(file_get_contents($path))]",
            body=head + content + b"\r\n--boundary--\r\n",
            headers={"Content-Type": "multipart/form-data; boundary=boundary"},
        )
        self.assertEqual(size, len(content))
        self.assertFalse(Path(path).exists())

    def test_status_and_headers(self):
        reply = self.run_php("header('HTTP/1.1 418 Short And Stout'); setcookie('a', '1'); setcookie('b', '2');")
        self.assertEqual((reply.status, reply.reason), (418, "Short And Stout"))
        self.assertEqual(reply.headers.get_all("Set-Cookie"), ["a=1", "b=2"])
        self.assertEqual(reply.headers["Content-Type"], "text/html; charset=UTF-8")

    def test_a_missing_script_is_a_404(self):
        self.assertEqual(self.request("missing.phtml").status, 404)

    def test_each_failure_is_a_500_with_one_log_line(self):
        for code, message in (
            ("echo 1 +;", "PHP Parse error:  syntax error"),
            ("missing();", "PHP Fatal error:  Uncaught Error: Call to undefined function missing()"),
            ("ini_set('memory_limit', '4M'); str_repeat('x', 5 << 20);", "Allowed memory size of 4194304 bytes"),
            ("set_time_limit(1); while (true);", "Maximum execution time of 1 second exceeded"),
            ("set_time_limit(1); sleep(20);", "Maximum execution time of 1 second exceeded"),
        ):
            with self.subTest(code):
                self.log_start = len(self.server.log())
                self.assertEqual(self.run_php(f"\n{code}").status, 500)
                [line] = self.log().splitlines()
                self.assertIn(message, line)
                self.assertIn(f"{self.folder}/page.phtml on line 2", line)
                self.assertEqual(self.run_php("echo 'up';").text, "up")

    def test_flush_reaches_the_client_and_leaving_stops_the_script(self):
        self.write(
            "page.phtml",
            """<?php
            register_shutdown_function(fn() => error_log('aborted: ' . connection_aborted()));
            while (true) { echo "line\\n"; flush(); usleep(10000); }""",
        )
        with contextlib.closing(self.server.connect()) as connection:
            connection.request("GET", f"/{self.name}/page.phtml")
            with connection.getresponse() as response:
                self.assertEqual(response.readline(), b"line\n")
        self.assert_logged("aborted: 1")

    def test_a_subrequest_runs_in_the_middle_of_a_page(self):
        self.write("part.phtml", "<?php function same_name() { return 'b'; } echo same_name();")
        code = "function same_name() { return 'c'; } ob_start(); echo 'a'; virtual('part.phtml'); echo same_name();"
        self.assertEqual(self.run_php(code).text, "abc")

    def test_a_subrequest_is_refused_in_a_fiber(self):
        self.assertEqual(self.run_php("(new Fiber(fn() => virtual('page.phtml')))->start();").status, 500)
        self.assert_logged("Cannot call virtual() from a fiber")

    def test_a_page_that_includes_itself_ends(self):
        self.assertRegex(self.run_php("echo 'x'; @virtual('page.phtml');").text, "^x{2,20}$")

    def test_a_body_that_apache_refuses_is_not_a_form(self):
        self.write(".htaccess", "LimitRequestBody 100")
        reply = self.run_php("error_log('fields: ' . count($_POST));", body=iter([b"a=1&b=", b"x" * 200]), headers=FORM)
        self.assertEqual(reply.status, 413)
        self.assert_logged("fields: 0")

    def test_a_body_larger_than_the_memory_limit_can_be_read_twice(self):
        body = bytes(range(256)) * 40_000
        self.write(".htaccess", "php_value memory_limit 4M")
        found = self.value_of("[md5_file('php://input'), md5_file('php://input')]", body=body, method="PUT")
        self.assertEqual(found, [hashlib.md5(body).hexdigest()] * 2)

    def test_notes_and_environment_reach_other_modules(self):
        self.write(".htaccess", 'Header set X-Seen "expr=%{note:who} %{env:STEP}"')
        reply = self.run_php("apache_note('who', 'editor'); apache_setenv('STEP', 'two');")
        self.assertEqual(reply.headers["X-Seen"], "editor two")

    def test_pages_are_served_after_a_graceful_restart(self):
        self.assertEqual(self.run_php("echo 'before';").text, "before")
        self.server.process.send_signal(signal.SIGUSR1)
        self.assertTrue(wait_for(lambda: "resuming normal operations" in self.log()))
        self.write(".htaccess", "<IfModule mod_php.c>\nphp_value precision 3\n</IfModule>")
        self.assertEqual(self.run_php("echo 1 / 3;").text, "0.333")


class Worker(Event):
    mpm = "worker"


class Prefork(Event):
    mpm = "prefork"

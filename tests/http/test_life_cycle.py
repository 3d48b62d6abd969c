"""Scripts that outlive their response, children that are replaced, and memory that is given back."""

import re
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from apache import IS_SANITIZED, STOCK_FOLDER, ApacheTest, wait_for

FINISH = """ob_start(); echo 'whole'; $first = fastcgi_finish_request(); echo 'dropped'; flush();
    while (!file_exists('go')) usleep(5000);
    file_put_contents('done', json_encode([$first, fastcgi_finish_request(), connection_status()]));"""


class FinishRequest(ApacheTest):
    config = f"LoadModule http2_module {STOCK_FOLDER}/mod_http2.so\nProtocols h2c http/1.1"

    def assert_script_goes_on(self):
        done = self.folder / "done"
        self.assertFalse(done.exists())
        self.write("go", "")
        self.assertEqual(wait_for(lambda: done.exists() and done.read_text()), "[true,false,0]")

    def test_the_client_has_the_response_and_is_sent_to_another_connection(self):
        reply = self.run_php(FINISH)
        self.assertEqual([reply.text, reply.headers["Content-Length"]], ["whole", "5"])
        self.assertIn("close", reply.headers["Connection"])
        self.assert_script_goes_on()

    def test_a_response_that_only_closing_ends(self):
        self.write("page.phtml", f"<?php echo 'the '; flush(); {FINISH}")
        with socket.create_connection(("127.0.0.1", self.server.port), timeout=20) as client:
            client.sendall(f"GET /{self.name}/page.phtml HTTP/1.0\r\n\r\n".encode())
            self.assertTrue(client.makefile("rb").read().endswith(b"\r\n\r\nthe whole"))
        self.assert_script_goes_on()

    def test_http2(self):
        self.write("page.phtml", f"<?php {FINISH}")
        command = ["curl", "-qs", "--noproxy", "*", "--max-time", "20", "--http2-prior-knowledge"]
        url = f"http://127.0.0.1:{self.server.port}/{self.name}/page.phtml"
        self.assertEqual(subprocess.check_output([*command, url]), b"whole")
        self.assert_script_goes_on()


class FreshStart(ApacheTest):
    config = "ServerLimit 1\nStartServers 1\nThreadsPerChild 4\nMaxRequestWorkers 4"

    def test_a_request_does_not_inherit_the_last_ones_locale(self):
        page = "echo setlocale(LC_CTYPE, '0'), ' ', setlocale(LC_TIME, '0'); setlocale(LC_ALL, '%s');"
        seen = {self.run_php(page % name).text for name in ["C", "C.UTF-8"] * 3}
        self.assertEqual(seen, {"C.UTF-8 C"})


class Replacement(ApacheTest):
    config = "MaxConnectionsPerChild 25\nStartServers 6\nMinSpareThreads 24\nThreadsPerChild 4\nMaxRequestWorkers 64"

    def test_no_request_is_lost_with_a_child_or_a_restart(self):
        self.write("page.phtml", "<?php usleep(2000); echo getmypid();")

        def visit(number):
            if number == 60:
                self.server.process.send_signal(signal.SIGUSR1)
            return int(self.request("page.phtml").text)

        with ThreadPoolExecutor(4) as pool:
            self.assertGreater(len(set(pool.map(visit, range(160)))), 4)


class IdleMemory(ApacheTest):
    mpm = "prefork"
    config = "StartServers 1\nServerLimit 1\nMaxRequestWorkers 1"
    ini = "max_execution_time = 0"

    def test_a_large_requests_memory_goes_back_while_small_ones_go_on(self):
        if IS_SANITIZED:
            self.skipTest("AddressSanitizer keeps what is freed")
        child = self.run_php("for ($i = 0; $i < 20000; $i++) $all[] = str_repeat('x', 2000); echo getmypid();").text

        def resident():
            self.run_php("usleep(100000);")
            return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{child}/status").read_text())[1])

        before = resident()
        self.assertTrue(wait_for(lambda: resident() < before - 30000))

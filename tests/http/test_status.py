"""What the operator sees: the status page in its three forms, the slow log and the notes for LogFormat."""

import html
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from urllib.parse import quote

from apache import wait_for
from hosts import WAIT, HostsTest

CHROMIUM = shutil.which("chromium")
AWKWARD = '<img src=x onerror="document.title=1">é\\'
SPIN = "touch('waiting-1');\nfunction spin() { while (!file_exists('go')) continue; }\nspin();"


class Status(HostsTest):
    config = 'CustomLog {home}/access.log "%U %{phtml_cpu_time}n %{mod_php_memory_usage}n"\n'
    hosts = {"alpha": "", "beta": "", "counted": "", "odd": "PhtmlSite '" + AWKWARD.replace("\\", "\\\\") + "'"}

    def test_a_sites_figures(self):
        self.counted.run_php("$a = str_repeat('x', 5 << 20); for ($i = 0; $i < 300000; $i++);", "heavy.phtml")
        self.counted.run_php("usleep(120000);")
        self.counted.run_php("echo 'begun'; flush(); missing();")
        self.assertTrue(wait_for(lambda: self.figures("counted")["requests"] == 3))
        figures = self.figures("counted")
        self.assertEqual([figures["errors"], figures["running"]], [1, 0])
        self.assertGreater(figures["peak_memory_bytes"], 5 << 20)
        self.assertGreater(figures["latency_seconds"]["p99"], 0.1)
        self.assertLess(0, figures["cpu_seconds"])
        self.assertLess(figures["cpu_seconds"], 3 * figures["latency_seconds"]["mean"] - 0.1)

        metrics = self.server.request("/status?metrics").text
        self.assertIn('\nphtml_errors_total{site="counted"} 1\n', metrics)
        self.assertIn('\nphtml_request_duration_seconds_bucket{site="counted",le="+Inf"} 3\n', metrics)
        cpu, memory = re.search(r"/heavy.phtml (\d+) (\d+)", (self.server.home / "access.log").read_text()).groups()
        self.assertGreater(int(cpu), 0)
        self.assertEqual(int(memory), figures["peak_memory_bytes"])

    def test_running_scripts_show_their_line_whether_they_wait_or_compute(self):
        part = self.alpha.write("part.phtml", f"<?php\n\n{WAIT}")
        expected = [
            ("alpha", "/held.phtml", str(part), 3),
            ("beta", "/held.phtml", f"{self.beta.folder}/held.phtml", 2),
        ]

        def places():
            return [(entry["site"], entry["path"], entry["file"], entry["line"]) for entry in self.status()["running"]]

        with self.alpha.held(code="include 'part.phtml';"), self.beta.held(code=SPIN):
            wait_for(lambda: places() == expected)
            self.assertEqual(places(), expected)
        self.assertTrue(wait_for(lambda: places() == []))

    def test_what_sharing_saves(self):
        for site in (self.alpha, self.beta):
            site.write("same.phtml", "<?php " + "".join(f"function f{n}($a) {{ return $a + {n}; }}" for n in range(99)))

        def saved():
            time.sleep(0.2)  # a file is indexed once it has settled
            self.alpha.request("same.phtml"), self.beta.request("same.phtml")
            return self.status()["cache"]["bytes_saved"]

        self.assertTrue(wait_for(lambda: saved() > 10000))

    def test_names_stay_text(self):
        with self.odd.held(tail=f"/{quote(AWKWARD)}%0A%FF?password=x"):
            (running,) = self.status()["running"]
            metrics, page = (self.server.request(f"/status{form}").text for form in ("?metrics", ""))
        self.assertEqual([running["site"], running["path"]], [AWKWARD, f"/held.phtml/{AWKWARD}??"])
        self.assertIn('site="<img src=x onerror=\\"document.title=1\\">é\\\\"} 1\n', metrics)
        self.assertEqual([page.count("&lt;img src=x"), page.count("<img")], [3, 0])
        self.assertEqual(re.findall(r'(?:href|src)="([^"]*)', page), ["data:,", "?json", "?metrics"])

    @unittest.skipUnless(CHROMIUM, "needs Chromium")
    def test_the_page_in_a_browser(self):
        self.odd.run_php("")
        document = self.render()
        self.assertIn("<title>mod_phtml status</title>", document)
        self.assertEqual(re.findall("<h2>(.*?)</h2>", document), ["Opcode cache", "Running now", "Sites"])
        self.assertIn(f'<td class="text">{html.escape(AWKWARD, quote=False)}</td>', document)

    def render(self):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            options = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync"
            options += " disable-component-update dump-dom" + " no-sandbox" * (os.geteuid() == 0)
            command = [CHROMIUM, *(f"--{option}" for option in options.split()), f"--user-data-dir={profile}"]
            command += [
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                f"http://127.0.0.1:{self.server.port}/status",
            ]
            return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout


class SlowLog(HostsTest):
    config = "PhtmlSlowAfter 50ms\n"
    hosts = {
        "alpha": "PhtmlSlowLog {home}/slow.log\nPhtmlSlowAfter 0.3",
        "beta": "",
        "calm": "PhtmlSlowLog {home}/calm.log\nPhtmlSlowAfter 20",
    }

    def slow_log(self):
        return (self.server.home / "slow.log").read_text()

    def test_a_waiting_request_is_logged_once_while_it_waits(self):
        code = """namespace App; class Shop { function pay($card, $bank) {
            touch('waiting-1'); fgets($bank); usleep(100000); } }
            (fn() => (new Shop)->pay('secret', fsockopen('127.0.0.1', PORT)))();"""
        script = self.alpha.folder / "held.phtml"
        bank = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        with self.alpha.held(code=code.replace("PORT", str(bank.getsockname()[1]))), bank.accept()[0]:
            self.assertTrue(wait_for(self.slow_log))
        head, *calls = self.slow_log().splitlines()
        self.assertRegex(
            head, rf"^\[\d{{4}}-.*Z\] \[pid \d+\] alpha: GET /held.phtml has run for [\d.]+ s in {script}$"
        )
        expected = ["#0 fgets()", f"#1 App\\Shop::pay() {script}:2", f"#2 {{closure}}() {script}:3"]
        self.assertEqual(calls, [*expected, f"#3 {{file}} {script}:3", ""])
        self.assertEqual(self.figures("alpha")["slow"], 1)

    def test_without_a_file_it_goes_to_the_error_log(self):
        with self.beta.held(code=SPIN):
            self.assert_logged(f"spin() {self.beta.folder}/held.phtml:2")

    def test_a_quick_request_is_not_logged(self):
        self.calm.run_php("usleep(100000);")
        self.assertEqual((self.server.home / "calm.log").read_text(), "")

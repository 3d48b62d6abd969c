"""PhtmlMaxActive."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

from apache import wait_for
from hosts import WAIT, HostsTest


class Cap(HostsTest):
    """Under prefork, so that every request is in another process."""

    mpm = "prefork"
    config = "StartServers 8\n"
    hosts = {"patient": "PhtmlMaxActive 2 1 20s", "brisk": "PhtmlMaxActive 1 1 50ms"}

    def test_requests_run_then_wait_then_are_refused(self):
        self.patient.write("quick.phtml", "done")
        self.patient.write("file.txt", "static")
        with ThreadPoolExecutor(1) as pool, self.patient.held(2):
            queued = pool.submit(self.patient.request, "quick.phtml")
            self.assertTrue(wait_for(lambda: self.figures("patient")["waiting"] == 1))
            refused = self.patient.request("quick.phtml")
            self.assertEqual([refused.status, refused.headers["Retry-After"]], [503, "21"])
            self.assertEqual([self.brisk.value_of("1"), self.patient.request("file.txt").text], [1, "static"])
        self.assertEqual(queued.result().text, "done")
        self.assertEqual(self.figures("patient")["refused"], 1)

    def test_the_wait_is_short(self):
        with self.brisk.held():
            self.assertEqual(self.brisk.run_php("").status, 503)
        self.assert_logged("site 'brisk' is at its PhtmlMaxActive of 1")

    def test_a_subrequest_needs_no_second_seat(self):
        self.brisk.write("inner.phtml", "<?php echo 'inner';")
        self.assertEqual(self.brisk.run_php("virtual('/inner.phtml');").text, "inner")

    def test_a_killed_child_gives_its_seat_back(self):
        self.brisk.write("pid", "").chmod(0o666)
        with self.brisk.held(code=f"file_put_contents('pid', getmypid()); {WAIT}"):
            os.kill(int((self.brisk.folder / "pid").read_text()), signal.SIGKILL)
        self.assertTrue(wait_for(lambda: self.brisk.run_php("").status == 200))
        self.assertEqual(self.status()["running"], [])
        log = self.server.home / "error.log"
        log.write_text(log.read_text().replace("exit signal Killed", ""))

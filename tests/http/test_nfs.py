"""What a document root on NFS needs. No NFS server runs here: a preloaded library gives its errors."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from apache import BUILD, MODULE, output_of

READERS = {
    "include 'stale.php';": ("stat", "open", "read"),
    "include 'php://filter/resource=stale.php';": ("open", "read"),
    "echo file_get_contents('stale.php');": ("open", "read"),
    "$file = fopen('stale.php', 'r'); chdir('/'); echo fgets($file);": ("open", "read"),
    "echo is_file('stale.php') ? 'text' : '';": ("stat",),
    "echo realpath('stale.php') ? 'text' : '';": ("stat",),
}


class StaleHandles(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.library = cls.folder / "preload.so"
        source = Path(__file__).with_name("stale_handles.c")
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", cls.library, source], check=True)
        (cls.folder / "stale.php").write_text("text")

    def output(self, code, call, times):
        faults = {"LD_PRELOAD": str(self.library), "STALE_CALL": call, "STALE_TIMES": str(times)}
        environment = os.environ | faults | {"ASAN_OPTIONS": "verify_asan_link_order=0"}
        command = [BUILD / "phtml", "-n", "-r", code]
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True).stdout

    def test_a_stale_handle_is_retried(self):
        for code, calls in READERS.items():
            for call in calls:
                self.assertEqual(self.output(code, call, 1), "text", (code, call))

    def test_it_is_retried_only_once(self):
        for code in ("include 'stale.php';", "echo file_get_contents('stale.php');"):
            self.assertIn("Stale file handle", self.output(code, "read", 2))

    def test_a_locked_file_is_not_swapped_for_one_without_the_lock(self):
        code = "flock($file = fopen('stale.php', 'r'), LOCK_SH); echo fgets($file);"
        self.assertIn("Stale file handle", self.output(code, "read", 1))

    def test_nothing_waits_for_notice_of_a_change(self):
        self.assertNotRegex(output_of("nm", "-D", "--undefined-only", MODULE), "inotify|fanotify")

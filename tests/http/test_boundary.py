"""open_basedir holds against a race, in libraries too, and nothing runs where the kernel cannot enforce it."""

import ctypes
import errno
import os
import socket
import sqlite3
import struct
import threading
import unittest
from contextlib import closing

from apache import Apache
from hosts import HostsTest, make_folder

LIBC = ctypes.CDLL(None)
AT_FDCWD, RENAME_EXCHANGE = -100, 2
SYS_OPENAT2, SYS_LANDLOCK_CREATE_RULESET = 437, 444

USES = {
    "file": "file_get_contents('swap/data.xml')",
    "size": "[10 => 'own', 13 => 'secret'][filesize('swap/data.xml')] ?? ''",
    "include": "(function () { ob_start(); include 'swap/data.xml'; return ob_get_clean(); })()",
    "xml": "(string) simplexml_load_file('swap/data.xml')",
    "sqlite": "(new SQLite3('swap/data.db', SQLITE3_OPEN_READONLY))->querySingle('SELECT word FROM t')",
    "sqlite, new": "(new SQLite3('swap/' . uniqid()))->exec('PRAGMA synchronous=0; CREATE TABLE t (n)') ? 'own' : ''",
    "write": "file_put_contents('swap/new', 'x') && unlink('swap/new') ? 'own' : ''",
}


class Boundary(HostsTest):
    hosts = {
        "alpha": "PhtmlAllowExec On",
        "beta": "",
        "listed": "php_admin_value mysqli.default_socket {home}/outside/db",
    }

    def test_swapping_a_folder_for_a_link_never_leads_outside(self):
        own, link = make_folder(self.alpha.folder / "swap"), self.alpha.folder / "link"
        link.symlink_to(self.beta.folder)
        for folder, word in ((own, "own"), (self.beta.folder, "secret")):
            (folder / "data.xml").write_text(f"<a>{word}</a>")
            with closing(sqlite3.connect(folder / "data.db")) as database:
                database.execute(f"CREATE TABLE t AS SELECT '{word}' AS word")
        before, is_done = self.beta.folder.stat().st_mtime_ns, threading.Event()

        def swap():
            while not is_done.is_set():
                LIBC.renameat2(AT_FDCWD, bytes(own), AT_FDCWD, bytes(link), RENAME_EXCHANGE)

        swapper = threading.Thread(target=swap)
        swapper.start()
        try:
            for name, use in USES.items():
                seen = self.alpha.run_php(f"""error_reporting(0); $seen = [];
                    for ($i = 0; $i < 300 || !$seen; $i++) try {{
                        clearstatcache(true);
                        if ($word = strip_tags({use})) $seen[$word] = 1;
                    }} catch (Exception) {{}}
                    echo implode(' ', array_keys($seen));""")
                self.assertEqual(seen.text, "own", name)
        finally:
            is_done.set()
            swapper.join()
        self.assertEqual(self.beta.folder.stat().st_mtime_ns, before)

    def test_mysql_reaches_only_a_listed_socket(self):
        def reaches(site, path):
            with socket.socket(socket.AF_UNIX) as listener:
                listener.bind(str(path))
                path.chmod(0o777)
                listener.listen()
                greeter = threading.Thread(target=lambda: listener.accept()[0].close())
                greeter.start()
                reply = site.run_php(f"""ini_set('mysqli.default_socket', '{path}');
                    try {{ new mysqli('localhost', socket: '{path}'); }}
                    catch (Exception $e) {{ echo $e->getMessage(); }}""")
                greeter.join(0.05 if "open_basedir" in reply.text else 20)
                was_reached = not greeter.is_alive()
                with socket.socket(socket.AF_UNIX) as releaser:
                    releaser.connect(str(path))
                greeter.join()
            path.unlink()
            return was_reached

        tries = (
            (self.beta, self.beta.folder / "db"),
            (self.listed, self.outside / "db"),
            (self.beta, self.outside / "db"),
        )
        self.assertEqual([reaches(*each) for each in tries], [True, True, False])

    def test_the_systems_authorities_may_be_named(self):
        paths = f"['/etc/ssl/certs/ca-certificates.crt', '/etc/ssl/certs/../../..{self.alpha.folder}/ca.pem']"
        found = self.beta.value_of(f"array_map(fn($path) => @curl_setopt(curl_init(), CURLOPT_CAINFO, $path), {paths})")
        self.assertEqual(found, [True, False])

    def test_programs_have_the_sites_temporary_folder(self):
        found = self.alpha.value_of("[dirname(exec('mktemp')), sys_get_temp_dir()]")
        self.assertEqual(found[0], found[1])

    def test_programs_cannot_signal_the_server(self):
        if LIBC.syscall(SYS_LANDLOCK_CREATE_RULESET, None, 0, 1) < 6:
            self.skipTest("this kernel's Landlock does not cover signals")
        self.assertEqual(
            self.alpha.value_of("exec('kill -0 $$; echo -n $?; kill -0 ' . getmypid() . '; echo $?')"), "01"
        )


class OldKernel(Apache):
    """A seccomp filter makes one system call fail as it would on a kernel that lacks it."""

    def __init__(self, missing):
        super().__init__("php_admin_value open_basedir {home}/www\nPhtmlAllowExec On")
        load_number, jump_if_equal, give, allow, fail_with = 0x20, 0x15, 0x06, 0x7FFF0000, 0x50000
        steps = [
            (load_number, 0, 0, 0),
            (jump_if_equal, 0, 1, missing),
            (give, 0, 0, fail_with | errno.ENOSYS),
            (give, 0, 0, allow),
        ]
        self.steps = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
        self.filter = struct.pack("HP", len(steps), ctypes.addressof(self.steps))

    def install_filter(self):
        set_no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
        if LIBC.prctl(set_no_new_privileges, 1, 0, 0, 0) or LIBC.prctl(set_seccomp, filter_mode, self.filter, 0, 0):
            os._exit(1)

    def launch(self, *options):
        return super().launch(*options, preexec_fn=self.install_filter)


class Refusals(unittest.TestCase):
    def test_without_openat2_no_script_runs(self):
        with OldKernel(SYS_OPENAT2) as server:
            server.write("page.phtml", "ran")
            reply = server.request("/page.phtml")
            self.assertEqual([reply.status, reply.text], [500, ""])
            self.assertIn("Cannot enforce open_basedir without openat2()", server.log())

    def test_without_landlock_no_program_runs(self):
        with OldKernel(SYS_LANDLOCK_CREATE_RULESET) as server:
            server.write("page.phtml", "<?php var_export(shell_exec('echo ran'));")
            self.assertEqual(server.request("/page.phtml").text, "false")
            self.assertIn("only where the kernel has Landlock", server.log())

"""Sessions in Redis. The keys, the lock and the choice among servers are those that phpredis was seen to use."""

import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from apache import Apache, ApacheTest
from redis_server import Redis, free_port

COOKIE = {"Cookie": "PHPSESSID=abc"}
KEY = "PHPREDIS_SESSION:abc"
LOCKING = "ini_set('redis.session.locking_enabled', 1);"
COUNT = "echo session_start() ? $_SESSION['n'] = ($_SESSION['n'] ?? 0) + 1 : 'failed';"


class RedisSessions(ApacheTest):
    @classmethod
    def setUpClass(cls):
        cls.redis = cls.enterClassContext(Redis("--user", "ann", "on", ">open sesame", "~*", "+@all"))
        ini = f'session.save_handler = redis\nsession.save_path = "unix://{cls.redis.socket}"'
        cls.server = cls.enterClassContext(Apache(ini=ini))

    def setUp(self):
        super().setUp()
        self.redis.call("FLUSHALL")

    def visit(self, code, address=None):
        choice = f"session_save_path('{address}');" if address is not None else ""
        return self.run_php(choice + code, headers=COOKIE).text

    def test_it_goes_on_with_a_session_of_phpredis(self):
        self.redis.call("SET", KEY, "n|i:41;")
        self.assertEqual(self.visit(COUNT), "42")
        self.assertEqual(self.redis.call("GET", KEY), "n|i:42;")
        self.assertAlmostEqual(int(self.redis.call("TTL", KEY)), 1440, delta=30)
        self.assertEqual(self.log(), "")

    def test_reading_renews_the_lifetime(self):
        self.redis.call("SETEX", KEY, "100", "n|i:1;")
        self.visit("session_start();")
        self.assertGreater(int(self.redis.call("TTL", KEY)), 100)

    def test_a_large_binary_value(self):
        value = "str_repeat(implode(array_map('chr', range(0, 255))), 8000)"
        self.visit(f"session_start(); $_SESSION['v'] = {value};")
        self.assertEqual(self.visit(f"session_start(); echo $_SESSION['v'] === {value};"), "1")

    def test_regenerating_and_destroying(self):
        self.visit(COUNT)
        new = self.visit(LOCKING + "session_start(); session_regenerate_id(true); echo session_id();")
        self.assertEqual(self.redis.call("KEYS", "*"), f"PHPREDIS_SESSION:{new}")
        self.visit(f"{LOCKING} session_id('{new}'); session_start(); session_destroy();")
        self.assertEqual(self.redis.call("KEYS", "*") + self.log(), "")

    def test_strict_mode_takes_only_a_known_id(self):
        start = "session_start(['use_strict_mode' => 1]); echo session_id();"
        self.assertNotEqual(self.visit(start), "abc")
        self.visit(COUNT)
        self.assertEqual(self.visit(start), "abc")

    def test_the_forms_of_an_address(self):
        tcp, login = self.redis.address, "open+sesame"
        forms = [tcp, f"{tcp}/?timeout=2.5", tcp.removeprefix("tcp://"), self.redis.socket]
        forms += [f"{tcp}?auth[]=ann&auth[]={login}", f"{tcp}?auth[user]=ann&auth[pass]={login}"]
        self.assertEqual([self.visit(COUNT, form) for form in forms], list("123456"))
        self.visit(COUNT, f"{tcp}?database=2&prefix=shop%3A")
        self.assertEqual(self.redis.call("-n", "2", "KEYS", "*"), "shop:abc")

    def test_an_address_that_is_none(self):
        for address in ("", "tcp://", "http://127.0.0.1", "unix://relative", f"{self.redis.address}?weight=0"):
            self.assertEqual(self.visit(COUNT, address), "failed")
        self.assertEqual(self.log().count("session.save_path must have 1 to 64 addresses"), 5)

    def test_a_wrong_password_is_reported_and_not_shown(self):
        self.assertEqual(self.visit(COUNT, f"{self.redis.address}?auth[]=ann&auth[]=hunter2&database=1"), "failed")
        self.assert_logged(f"Redis at {self.redis.address}: WRONGPASS")
        self.assertNotIn("hunter2", self.log())

    def test_weights_choose_the_server(self):
        servers = f"{self.redis.address}?prefix=A:, {self.redis.address}?prefix=B:&weight=3"
        self.visit(
            "foreach (['aaaa', 'baaa', 'caaa', 'daaa'] as $id) { session_id($id); session_start(); "
            "session_write_close(); }",
            servers,
        )
        self.assertEqual(sorted(self.redis.call("KEYS", "*").split()), ["A:caaa", "B:aaaa", "B:baaa", "B:daaa"])

    def test_the_lock_loses_no_update(self):
        self.write("page.phtml", f"<?php {LOCKING} ini_set('redis.session.lock_retries', -1); {COUNT} usleep(3000);")
        with ThreadPoolExecutor(8) as pool:
            counts = pool.map(lambda _: int(self.request("page.phtml", headers=COOKIE).text), range(32))
        self.assertEqual(sorted(counts), list(range(1, 33)))
        self.assertEqual(self.redis.call("KEYS", "*"), KEY)

    def test_without_the_lock_a_session_is_only_read(self):
        self.redis.call("MSET", KEY, "n|i:1;", f"{KEY}_LOCK", "other|1")
        self.assertEqual(self.visit(LOCKING + COUNT), "2")
        self.assert_logged("Acquire of session lock was not successful")
        self.assertEqual(self.redis.call("MGET", KEY, f"{KEY}_LOCK").split(), ["n|i:1;", "other|1"])

    def test_a_lock_that_passed_to_another_forbids_the_write(self):
        steal = f"$r = fsockopen('{self.redis.address}'); fwrite($r, \"SET {KEY}_LOCK other\\r\\n\"); fgets($r);"
        self.visit(LOCKING + COUNT + steal)
        self.assert_logged("Failed to refresh session lock")
        self.assertEqual(self.redis.call("KEYS", "*"), f"{KEY}_LOCK")

    def test_a_fatal_error_writes_and_unlocks(self):
        self.visit(LOCKING + COUNT + "str_repeat('x', 1 << 30);")
        self.assertEqual(self.redis.call("KEYS", "*"), KEY)

    def test_an_id_cannot_name_a_lock(self):
        self.assertEqual(self.run_php(COUNT, headers={"Cookie": "PHPSESSID=abc_LOCK"}).text, "failed")
        self.assertEqual(self.redis.call("KEYS", "*"), "")

    def test_session_handler_lends_the_redis_store(self):
        self.visit(f"session_set_save_handler(new class extends SessionHandler {{}}); {COUNT}")
        self.assertEqual(self.redis.call("GET", KEY), "n|i:1;")

    def test_a_persistent_connection_is_reused_and_replaced(self):
        def connections():
            return int(self.redis.call("INFO", "stats").split("total_connections_received:")[1].split()[0])

        address, before = f"{self.redis.address}?persistent=1&database=3", connections()
        self.assertEqual([int(self.visit(COUNT, address)) for _ in range(30)], list(range(1, 31)))
        self.assertLess(connections() - before, 15)
        self.redis.call("CLIENT", "KILL", "TYPE", "normal")
        self.assertEqual(self.visit(COUNT, address) + self.log(), "31")

    def test_a_confined_site_reaches_only_the_operators_socket(self):
        confine = "ini_set('open_basedir', __DIR__);"
        self.assertEqual(self.visit(confine + COUNT + "echo count(get_resources('stream'));"), "10")
        self.assertEqual(self.visit(confine + COUNT, f"unix://{self.redis.socket}?database=0"), "failed")
        self.assert_logged("open_basedir restriction in effect")

    def test_tls(self):
        key, certificate, port = self.folder / "key.pem", self.folder / "certificate.pem", free_port()
        request = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost"]
        subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
        files = ["--tls-key-file", key, "--tls-cert-file", certificate]
        with Redis("--tls-port", port, "--tls-auth-clients", "no", *files):
            address = f"tls://127.0.0.1:{port}?stream[peer_name]=localhost"
            self.assertEqual(self.visit(COUNT, address), "failed")
            self.assertEqual([self.visit(COUNT, f"{address}&stream[cafile]={certificate}") for _ in "12"], ["1", "2"])

    def test_a_peer_that_is_not_redis(self):
        def answer(listener, reply):
            with listener.accept()[0] as peer:
                peer.recv(1000)
                peer.sendall(reply)

        for reply in (b"*2000000000\r\n", b"HTTP/1.1 400\r\n", b"$5\r\nab", b"$x\r\n", b"$-1\r\n+OK\r\n", b""):
            with socket.create_server(("127.0.0.1", 0)) as listener:
                threading.Thread(target=answer, args=(listener, reply)).start()
                self.assertEqual(self.visit(COUNT, f"tcp://127.0.0.1:{listener.getsockname()[1]}"), "failed", reply)

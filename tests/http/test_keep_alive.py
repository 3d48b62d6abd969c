"""A worker of the event MPM that stays with a busy connection."""

import contextlib
import http.client
import itertools
import socket
import ssl
import subprocess
import unittest

from apache import FORM, PATIENCE_SECONDS, STOCK_FOLDER, Apache, wait_for

OWN_THREAD = "<?php echo readlink('/proc/thread-self');"
ECHO = "<?php echo $_REQUEST['word'], '.';"
ONE_CHILD = "ServerLimit 1\nStartServers 1\nThreadsPerChild 16\nMaxRequestWorkers 16\nKeepAliveTimeout 100"
TLS = f"""LoadModule ssl_module {STOCK_FOLDER}/mod_ssl.so
SSLEngine On\nSSLCertificateFile {{home}}/certificate.pem\nSSLCertificateKeyFile {{home}}/key.pem"""


def ask(connection, target, body=None):
    connection.request("GET" if body is None else "POST", target, body, FORM)
    return connection.getresponse().read().decode()


def longest_stay(server):
    """The most requests in a row that one thread served."""
    with contextlib.closing(server.connect()) as connection:
        threads = [ask(connection, "/thread.phtml") for _ in range(100)]
    return max(len(list(run)) for _, run in itertools.groupby(threads))


class KeepAlive(unittest.TestCase):
    def check_mixed_requests(self, server, connection):
        server.write("echo.phtml", ECHO)
        server.write("static.txt", "static")
        with contextlib.closing(connection):
            for turn in range(100):
                self.assertEqual(ask(connection, f"/echo.phtml?word={turn}"), f"{turn}.")
                self.assertEqual(ask(connection, "/echo.phtml", "word=" + "x" * 100 * turn), "x" * 100 * turn + ".")
                if turn % 5 == 0:
                    self.assertEqual(ask(connection, "/static.txt"), "static")

    def test_a_worker_stays_with_a_prompt_client(self):
        with Apache() as server:
            server.write("thread.phtml", OWN_THREAD)
            self.assertTrue(wait_for(lambda: longest_stay(server) >= 8))

    def test_the_operator_can_turn_it_off(self):
        with Apache("PhtmlKeepAliveWait Off") as server:
            server.write("thread.phtml", OWN_THREAD)
            self.assertTrue(wait_for(lambda: longest_stay(server) < 4))

    def test_only_while_there_are_workers_to_spare(self):
        with Apache(ONE_CHILD) as server:
            server.write("thread.phtml", OWN_THREAD)
            with contextlib.ExitStack() as stack:
                for _ in range(11):
                    ask(stack.enter_context(contextlib.closing(server.connect())), "/thread.phtml")
                self.assertTrue(wait_for(lambda: longest_stay(server) < 4))
            self.assertTrue(wait_for(lambda: longest_stay(server) >= 8))

    def test_every_request_is_answered_and_logged(self):
        with Apache('CustomLog {home}/access.log "%>s"') as server:
            self.check_mixed_requests(server, server.connect())
            self.assertTrue(wait_for(lambda: (server.home / "access.log").read_text() == "200\n" * 220))

    def test_the_same_over_tls(self):
        server = Apache(TLS)
        command = "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out certificate.pem -subj /CN=localhost"
        subprocess.run(command.split(), cwd=server.home, check=True, capture_output=True)
        context = ssl.create_default_context(cafile=server.home / "certificate.pem")
        context.check_hostname = False
        with server:
            client = http.client.HTTPSConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS, context=context)
            self.check_mixed_requests(server, client)

    def test_pipelined_requests_come_back_in_order(self):
        with Apache() as server, socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as client:
            server.write("echo.phtml", ECHO)
            for turn in range(50):
                words = [f"{turn}{letter}" for letter in "abc"]
                client.sendall("".join(f"GET /echo.phtml?word={w} HTTP/1.1\r\nHost: a\r\n\r\n" for w in words).encode())
                text = ""
                while not text.endswith("c."):
                    text += client.recv(4096).decode() or self.fail("the connection was closed")
                self.assertRegex(text, "(?s)" + ".*".join(f"\r\n\r\n{word}\\." for word in words))

    def test_the_directive_belongs_to_the_whole_server(self):
        config = "<VirtualHost *>\nPhtmlKeepAliveWait Off\n</VirtualHost>"
        self.assertIn("cannot occur within <VirtualHost>", Apache(config).configuration_error())

"""TLS streams against a server on loopback, whose certificate is for `localhost` and signed by nobody known."""

import contextlib
import http.server
import ssl
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from apache import BUILD

MAKE_CERTIFICATE = """
    $key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
    openssl_x509_export_to_file(openssl_csr_sign(openssl_csr_new(['CN' => 'localhost'], $key), null, $key, 1), 'c.pem');
    openssl_pkey_export_to_file($key, 'k.pem');"""


class Greeter(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"x" * 100_000)

    def log_message(self, *_):
        pass


class Tls(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.php(MAKE_CERTIFICATE)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(cls.folder / "c.pem", cls.folder / "k.pem")
        server = http.server.HTTPServer(("127.0.0.1", 0), Greeter)
        server.handle_error = lambda *_: None
        server.socket = context.wrap_socket(server.socket, server_side=True)
        cls.port = server.server_address[1]
        cls.enterClassContext(contextlib.closing(server.socket))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.shutdown)

    @classmethod
    def php(cls, code):
        command = [BUILD / "phtml", "-n", "-r", code]
        return subprocess.run(command, cwd=cls.folder, capture_output=True, text=True, check=True).stdout

    def fetch(self, options):
        context = f"stream_context_create(['ssl' => [{options}]])"
        return self.php(f"echo strlen(file_get_contents('https://127.0.0.1:{self.port}/', context: {context}));")

    def test_an_unknown_authority_is_refused_by_default(self):
        self.assertIn("certificate verify failed", self.fetch("'peer_name' => 'localhost'"))

    def test_another_name_is_refused(self):
        self.assertIn("did not match expected name `127.0.0.1'", self.fetch("'cafile' => 'c.pem'"))

    def test_a_trusted_peer_is_read_whole(self):
        self.assertEqual(self.fetch("'cafile' => 'c.pem', 'peer_name' => 'localhost'"), "100000")

    def test_a_plain_socket_can_be_secured_later(self):
        code = f"""$s = fsockopen('127.0.0.1', {self.port});
            stream_context_set_options($s, ['ssl' => ['allow_self_signed' => true, 'peer_name' => 'localhost']]);
            stream_socket_enable_crypto($s, true, STREAM_CRYPTO_METHOD_TLS_CLIENT);
            fwrite($s, "GET / HTTP/1.0\\r\\n\\r\\n"); echo trim(fgets($s));"""
        self.assertEqual(self.php(code), "HTTP/1.0 200 OK")

"""Uploads that go wrong, and transfers far larger than memory_limit."""

import contextlib
import itertools
import socket

from apache import ApacheTest, wait_for

HEAD = b'--boundary\r\nContent-Disposition: form-data; name="f"; filename="a.bin"\r\n\r\n'
TAIL = b"\r\n--boundary--\r\n"
MULTIPART = {"Content-Type": "multipart/form-data; boundary=boundary"}
MEGABYTE = 1 << 20
UPLOAD_ERR_PARTIAL = 3


class Uploads(ApacheTest):
    config = "LimitRequestBody 0"
    ini = "memory_limit = 16M\npost_max_size = 2G\nupload_max_filesize = 2G\nsys_temp_dir = {home}/www"

    def assert_no_temporary_file(self):
        self.assertTrue(wait_for(lambda: not list(self.server.root.glob("php*"))))

    def test_a_file_without_its_closing_boundary_is_partial(self):
        error = self.value_of("$_FILES['f']['error']", body=HEAD + b"x" * 100_000, headers=MULTIPART)
        self.assertEqual(error, UPLOAD_ERR_PARTIAL)
        self.assert_no_temporary_file()

    def test_a_client_that_stops_sending_leaves_nothing(self):
        self.write("page.phtml", "<?php error_log('error: ' . $_FILES['f']['error']);")
        with contextlib.closing(self.server.connect()) as connection:
            headers = {**MULTIPART, "Content-Length": MEGABYTE}
            connection.request("POST", f"/{self.name}/page.phtml", HEAD + b"x" * 200_000, headers)
            connection.sock.shutdown(socket.SHUT_WR)
            self.assert_logged(f"error: {UPLOAD_ERR_PARTIAL}")
        self.assert_no_temporary_file()

    def test_another_request_sees_the_progress_and_cancels(self):
        cookie = {"Cookie": "PHPSESSID=abc"}
        self.write(".htaccess", "php_value session.upload_progress.min_freq 0")
        self.write("upload.phtml", "<?php session_start(); echo $_FILES['f']['error'], count($_SESSION);")
        field = b'--boundary\r\nContent-Disposition: form-data; name="PHP_SESSION_UPLOAD_PROGRESS"\r\n\r\nk\r\n'
        look = "session_start(); $seen = &$_SESSION['upload_progress_k']; echo $seen['files'][0]['name'] ?? '';"

        def body():
            yield field + HEAD + b"x" * MEGABYTE
            self.assertEqual(wait_for(lambda: self.run_php(look, headers=cookie).text), "a.bin")
            self.run_php(f"{look} $seen['cancel_upload'] = true;", headers=cookie)
            yield b"x" * MEGABYTE + TAIL

        self.assertEqual(self.request("upload.phtml", body(), {**MULTIPART, **cookie}).text, "80")

    def test_a_gigabyte_goes_up_and_comes_back(self):
        block = bytes(range(256)) * (MEGABYTE // 256)
        self.write("page.phtml", "<?php readfile($_FILES['f']['tmp_name']);")
        with contextlib.closing(self.server.connect()) as connection:
            body = itertools.chain([HEAD], itertools.repeat(block, 1024), [TAIL])
            connection.request("POST", f"/{self.name}/page.phtml", body, MULTIPART)
            response = connection.getresponse()
            matches = [received == block for received in iter(lambda: response.read(MEGABYTE), b"")]
        self.assertEqual(matches, [True] * 1024)
        self.assert_no_temporary_file()

"""The curl extension, from a page to other pages of the same private server."""

import http.server
import ssl
import subprocess
import threading

from apache import ApacheTest

ECHO = """<?php
setcookie('seen', 'yes');
$files = array_map(fn($file) => [$file['name'], $file['type'], file_get_contents($file['tmp_name'])], $_FILES);
echo json_encode([$_SERVER['REQUEST_METHOD'], $_POST, $files, file_get_contents('php://input'), $_COOKIE]);"""


class QuietHandler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Curl(ApacheTest):
    def fetch(self, code):
        self.write("echo.phtml", ECHO)
        self.write("slow.phtml", "<?php sleep(3);")
        return self.run_php(f"""
            function handle($options = [], $page = 'echo') {{
                $handle = curl_init("http://127.0.0.1:{self.server.port}/{self.name}/$page.phtml");
                curl_setopt_array($handle, [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => ''] + $options);
                return $handle;
            }} {code}""")

    def test_a_form_with_files_survives_a_copy(self):
        self.write("a.txt", "content")
        reply = self.fetch("""
            $form = ['k' => 1, 'f' => new CURLFile('a.txt', 'text/plain'), 's' => new CURLStringFile('data', 'b')];
            echo curl_exec(clone handle([CURLOPT_POSTFIELDS => $form]));""")
        files = {"f": ["a.txt", "text/plain", "content"], "s": ["b", "application/octet-stream", "data"]}
        self.assertEqual(reply.json(), ["POST", {"k": "1"}, files, "", []])

    def test_callbacks_and_information(self):
        reply = self.fetch("""
            $parts = ['ab', 'cd'];
            curl_exec($handle = handle([
                CURLOPT_UPLOAD => true,
                CURLOPT_HTTPHEADER => ['X-Mine: 1'],
                CURLINFO_HEADER_OUT => true,
                CURLOPT_READFUNCTION => function () use (&$parts) { return array_shift($parts) ?? ''; },
                CURLOPT_HEADERFUNCTION => function ($_, $line) use (&$head) { $head .= $line; return strlen($line); },
                CURLOPT_FILE => $body = fopen('php://memory', 'w+'),
            ]));
            $all = curl_getinfo($handle);
            echo json_encode([stream_get_contents($body, null, 0), $head, $all['http_code'], $all['request_header']]);
            """)
        body, head, status, sent = reply.json()
        self.assertEqual((body, status), ('["PUT",[],[],"abcd",[]]', 200))
        self.assertIn("Set-Cookie: seen=yes\r\n", head)
        self.assertIn("X-Mine: 1\r\n", sent)

    def test_a_body_cannot_be_replaced_while_it_is_sent(self):
        reply = self.fetch("""
            $answers = [];
            $replace = function ($handle) use (&$answers) {
                $answers[] = curl_setopt($handle, CURLOPT_POSTFIELDS, '');
                return 0;
            };
            $options = [CURLOPT_POSTFIELDS => 'a=long', CURLOPT_NOPROGRESS => false];
            $handle = handle($options + [CURLOPT_XFERINFOFUNCTION => $replace]);
            echo '[', curl_exec($handle), ',', json_encode(array_unique($answers)), ']';""")
        self.assertEqual(reply.json(), [["POST", {"a": "long"}, [], "a=long", []], [False]])

    def test_a_handle_in_a_multi_handle_takes_options_before_and_after_its_transfer(self):
        reply = self.fetch("""
            curl_multi_add_handle($multi = curl_multi_init(), $handle = handle());
            $starter = new class($multi) {
                function __construct(public $multi) {}
                function __toString() { return (string) curl_multi_exec($this->multi, $running); }
            };
            $answers = [curl_setopt($handle, CURLOPT_POSTFIELDS, ['code' => $starter])];
            curl_multi_exec($multi, $running);
            $answers[] = $running && curl_setopt($handle, CURLOPT_CUSTOMREQUEST, 'PUT');
            while (curl_multi_exec($multi, $running) == CURLM_OK && $running)
                curl_multi_select($multi);
            $answers[] = curl_setopt($handle, CURLOPT_POSTFIELDS, ['k' => 1]);
            echo json_encode([$answers, json_decode(curl_multi_getcontent($handle))[1]]);""")
        self.assertEqual(reply.json(), [[True, False, True], {"code": "8"}])

    def test_the_header_callback_shapes_a_redirect(self):
        self.write("moved.phtml", "<?php header('Location: echo.phtml');")
        reply = self.fetch("""
            $shape = function ($handle, $line) {
                curl_setopt_array($handle, [CURLOPT_CUSTOMREQUEST => 'PUT', CURLOPT_HTTPHEADER => ['Cookie: a=1']]);
                return strlen($line);
            };
            echo curl_exec(handle([CURLOPT_FOLLOWLOCATION => true, CURLOPT_HEADERFUNCTION => $shape], 'moved'));""")
        self.assertEqual(reply.json(), ["PUT", [], [], "", {"a": "1"}])

    def test_the_verbose_trace_runs_no_code_while_a_request_is_put_together(self):
        reply = self.fetch("""
            ob_start(function ($line) use (&$handle, &$lines) {
                $lines[] = [strtok($line, "/\\r\\n"), curl_getinfo($handle, CURLINFO_REQUEST_SIZE) > 0];
                return '';
            }, 1);
            $handle = handle([CURLOPT_VERBOSE => true, CURLOPT_STDERR => fopen('php://output', 'w')]);
            curl_exec($handle);
            ob_end_clean();
            echo json_encode($lines);""")
        self.assertIn(["> GET ", True], reply.json())
        self.assertIn(["< HTTP", True], reply.json())

    def test_resetting_and_sharing_again_keep_working(self):
        reply = self.fetch("""
            $share = curl_share_init();
            $shared = array_map(fn() => curl_share_setopt($share, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT), [1, 2]);
            curl_reset(handle([CURLOPT_COOKIEFILE => '']));
            curl_exec($handle = handle([CURLOPT_COOKIEFILE => '', CURLOPT_SHARE => $share]));
            echo json_encode([$shared, json_decode(curl_exec($handle))[4]]);""")
        self.assertEqual(reply.json(), [[True, True], {"seen": "yes"}])

    def test_a_cookie_jar_is_written_and_read(self):
        reply = self.fetch("""
            curl_exec(handle([CURLOPT_COOKIEJAR => 'jar']));
            echo curl_exec(handle([CURLOPT_COOKIEFILE => 'jar']));""")
        self.assertEqual(reply.json()[-1], {"seen": "yes"})

    def test_several_transfers_at_once(self):
        reply = self.fetch("""
            $multi = curl_multi_init();
            curl_share_setopt($share = curl_share_init(), CURLSHOPT_SHARE, CURL_LOCK_DATA_DNS);
            curl_multi_add_handle($multi, handle([CURLOPT_TIMEOUT_MS => 300, CURLOPT_PRIVATE => 'slow'], 'slow'));
            $options = [CURLOPT_POSTFIELDS => 'a=1', CURLOPT_PRIVATE => 'quick', CURLOPT_SHARE => $share];
            curl_multi_add_handle($multi, handle($options));
            while (curl_multi_exec($multi, $running) === CURLM_OK && $running) curl_multi_select($multi);
            while (['handle' => $handle] = curl_multi_info_read($multi))
                $done[curl_getinfo($handle, CURLINFO_PRIVATE)] = [curl_errno($handle), curl_multi_getcontent($handle)];
            echo json_encode($done);""")
        self.assertEqual(reply.json(), {"quick": [0, '["POST",{"a":"1"},[],"a=1",[]]'], "slow": [28, ""]})

    def test_a_peer_is_verified(self):
        command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out own.pem"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "own.pem", self.folder / "key.pem")
        peer = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), QuietHandler))
        peer.socket = context.wrap_socket(peer.socket, server_side=True)
        threading.Thread(target=peer.serve_forever, args=(0.02,)).start()
        self.addCleanup(peer.shutdown)
        reply = self.fetch(f"""
            foreach ([[], [CURLOPT_CAINFO => 'missing.pem'], [CURLOPT_CAINFO => 'own.pem']] as $options) {{
                curl_exec($handle = handle($options + [CURLOPT_URL => 'https://127.0.0.1:{peer.server_port}/']));
                echo curl_errno($handle), ' ';
            }}""")
        self.assertEqual(reply.text, "60 77 0 ")

    def test_files_are_out_of_reach(self):
        outside = self.server.write("outside.txt", "secret")
        reply = self.fetch(f"""
            ini_set('open_basedir', __DIR__);
            $local = handle([CURLOPT_URL => 'file://{outside}', CURLOPT_PROTOCOLS => CURLPROTO_ALL]);
            $upload = handle([CURLOPT_POSTFIELDS => ['f' => new CURLFile('{outside}')]]);
            $jar = curl_setopt(handle(), CURLOPT_COOKIEJAR, '{outside}');
            echo json_encode([curl_exec($local), curl_errno($local), curl_exec($upload), $jar]);""")
        self.assertEqual(reply.json(), [False, 1, False, False])

    def test_failures_in_a_transfer_end_only_the_request(self):
        for code, message in (
            ("set_time_limit(1); curl_exec(handle([], 'slow'));", "Maximum execution time"),
            ("curl_exec(handle([CURLOPT_WRITEFUNCTION => fn() => str_repeat('x', 1 << 30)]));", "Allowed memory size"),
            ("curl_exec(handle([CURLOPT_WRITEFUNCTION => fn($h) => curl_reset($h)]));", "from a callback"),
        ):
            with self.subTest(code):
                self.assertEqual(self.fetch(code).status, 500)
                self.assert_logged(message)
                self.assertEqual(self.fetch("echo curl_exec(handle());").json()[0], "GET")

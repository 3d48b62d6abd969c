"""The opcode cache and the request heap, seen from outside."""

import http.client
import os
import re
import signal
import socket
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from apache import IS_SANITIZED, ApacheTest, wait_for


class SeveralChildren(ApacheTest):
    mpm = "prefork"
    config = "StartServers 4\nMinSpareServers 4"

    def test_a_page_is_compiled_once_for_all_children(self):
        self.write("page.phtml", "<?php usleep(50000); echo getmypid();")
        before = self.server.cache()
        self.request("page.phtml")
        with ThreadPoolExecutor(4) as pool:
            children = set(pool.map(lambda _: int(self.request("page.phtml").text), range(16)))
        after = self.server.cache()
        self.assertGreater(len(children), 1)
        self.assertEqual(after["compiles"] - before["compiles"], 1)
        self.assertEqual(after["hits"] - before["hits"], 16)

    def test_a_copy_is_not_compiled_again_and_sees_its_own_path(self):
        source = "<?php function place() { return __FILE__ . ' ' . __DIR__; } echo place();"
        paths = [self.write(f"{folder}/page.phtml", source) for folder in ("one", "two")]
        before = self.server.cache()["compiles"]
        for path in paths * 2:
            self.assertEqual(self.request(f"{path.parent.name}/page.phtml").text, f"{path} {path.parent}")
        self.assertEqual(self.server.cache()["compiles"] - before, 1)

    def test_an_array_of_paths_is_kept_for_each_folder(self):
        paths = ", ".join(f"'C{number}' => [__DIR__ . '/..' . '/C{number}.php']" for number in range(2000))
        code = f"""<?php $before = memory_get_usage(); $map = [{paths}]; $cost = memory_get_usage() - $before;
            $copy = $map; $copy['C7'][0] = 'changed'; echo json_encode([$map['C7'][0], $cost < 10000]);"""
        for name in ("one", "two"):
            self.write(f"{name}/map.phtml", code)
            self.assertEqual(self.request(f"{name}/map.phtml").json(), [f"{self.folder}/{name}/../C7.php", False])
        for name in ("one", "two") * 4:
            self.assertEqual(self.request(f"{name}/map.phtml").json(), [f"{self.folder}/{name}/../C7.php", True])

    def test_what_eval_gets_again_is_kept_and_behaves_as_before(self):
        self.write(
            "again.phtml",
            """<?php $text = 'static $n = 0; return [++$n, __FILE__, self::class];' . str_repeat('$n++;', 2000);
            class One { static function run($text) { return eval($text); } }
            class Two { static function run($text) { return eval($text); } }
            $before = memory_get_usage();
            $seen = [One::run($text), One::run($text), Two::run($text)];
            eval('class Named { public $of = 1; }' . str_repeat('function_exists("f") && f();', 1000));
            $cost = memory_get_usage() - $before;
            for ($i = 0; $i < 2; $i++) $classes[] = get_class(eval('return new class {};'));
            echo json_encode([$seen, new Named, $classes[0] === $classes[1], $cost < 10000]);""",
        )
        place = f"{self.folder}/again.phtml(%d) : eval()'d code"
        expected = [[[1, place % 2, "One"]] * 2 + [[1, place % 3, "Two"]], {"of": 1}, False]
        replies = [self.request("again.phtml").json() for _ in range(8)]
        self.assertEqual([reply[:3] for reply in replies], [expected] * 8)
        self.assertEqual([replies[0][3], replies[-1][3]], [False, True])

    def test_an_edit_shows_on_the_next_request(self):
        self.write("page.phtml", "<?php include 'part.inc';")
        for version in range(10):
            # The size and the modification time stay the same, as after `cp -p`.
            os.utime(self.write("part.inc", f"version {version}"), (1_700_000_000, 1_700_000_000))
            for _ in range(3):
                self.assertEqual(self.request("page.phtml").text, f"version {version}")


class SettledFiles(ApacheTest):
    """Only a file that has not changed for two seconds is found by its path, without being read."""

    config = "<Directory {home}/www/tenant>\nphp_admin_value open_basedir {home}/www/tenant\n</Directory>"

    def test_the_path_index_follows_edits_links_and_confinement(self):
        edited = self.write("edited.phtml", "before")
        release = self.write("one/page.phtml", "<?php echo basename(__DIR__);")
        (self.folder / "two").mkdir()
        os.link(release, self.folder / "two/page.phtml")
        (self.folder / "current").symlink_to("one")
        self.server.write("tenant/page.phtml", f"<?php var_export(@include '{edited}');")
        time.sleep(3.1)
        for _ in range(3):
            self.assertEqual(self.request("edited.phtml").text, "before")
            self.assertEqual(self.request("current/page.phtml").text, "one")
        self.assertEqual(self.server.request("/tenant/page.phtml").text, "false")

        status = edited.stat()
        edited.write_text("after!")
        os.utime(edited, ns=(status.st_atime_ns, status.st_mtime_ns))
        (self.folder / "current").unlink()
        (self.folder / "current").symlink_to("two")
        self.assertEqual(self.request("edited.phtml").text, "after!")
        self.assertEqual(self.request("current/page.phtml").text, "two")

    def test_a_folder_that_becomes_a_link_is_noticed(self):
        for name in ("site", "release"):
            self.write(f"{name}/page.phtml", "<?php echo basename(__DIR__), include __DIR__ . '/part.inc';")
            self.write(f"{name}/part.inc", f"<?php return ' {name}';")
        self.write("includer.phtml", "<?php include __DIR__ . '/site/page.phtml';")
        time.sleep(3.1)

        def pages():
            return [self.request(name).text for name in ("site/page.phtml", "includer.phtml")]

        for _ in range(8):
            self.assertEqual(pages(), ["site site"] * 2)
        (self.folder / "site").rename(self.folder / "moved")
        (self.folder / "site").symlink_to("release")
        self.assertEqual(pages(), ["release release"] * 2)
        (self.folder / "site").unlink()
        (self.folder / "site").symlink_to("moved")
        self.assertTrue(wait_for(lambda: pages() == ["moved site"] * 2))

    def test_two_dots_lead_where_the_system_takes_them(self):
        for name in ("here", "there"):
            self.write(f"{name}/part.inc", "<?php echo basename(__DIR__), ' ';")
            self.write(f"{name}/inner/empty", "")
        link = self.folder / "here/link"
        link.symlink_to("inner")
        self.write("direct.phtml", "<?php include __DIR__ . '/here/part.inc';")
        self.write("dots.phtml", "<?php for ($i = 0; $i < 3; $i++) include_once __DIR__ . '/here/link/..//./part.inc';")
        time.sleep(3.1)

        def pages():
            return "".join(self.request(name).text for name in ("direct.phtml", "dots.phtml"))

        for _ in range(8):
            self.assertEqual(pages(), "here here ")
        link.unlink()
        link.symlink_to("../there/inner")
        self.assertEqual(pages(), "here there ")

    def test_a_file_that_was_just_seen_is_out_of_reach_once_open_basedir_narrows(self):
        part = self.write("part.inc", "<?php return 7;")
        narrow = "(bool) ini_set('open_basedir', __DIR__)"
        for name, look in (("included", "[include $part, include $part][1]"), ("tested", "(int) file_exists($part)")):
            steps = f"{look}, {narrow}, @include $part, @realpath($part)"
            code = f"<?php ini_set('open_basedir', dirname(__DIR__)); $part = '{part}'; echo json_encode([{steps}]);"
            self.write(f"inner/{name}.phtml", code)
        time.sleep(3.1)
        for _ in range(8):
            self.assertEqual(self.request("inner/included.phtml").json(), [7, True, False, False])
            self.assertEqual(self.request("inner/tested.phtml").json(), [1, True, False, False])

    def test_a_file_is_compiled_for_each_encoding_that_it_is_read_in(self):
        (self.folder / "word.inc").write_bytes(b"<?php echo bin2hex('\xe9');")
        wanted = {"off": "e9", "ISO-8859-1": "c3a9", "KOI8-R": "d098"}
        for name in wanted:
            switch = "Off" if name == "off" else f"On\nphp_value zend.script_encoding {name}"
            self.write(f"{name}/.htaccess", f"php_flag zend.multibyte {switch}")
            self.write(f"{name}/page.phtml", "<?php include dirname(__DIR__) . '/word.inc';")
        time.sleep(3.1)
        for _ in range(2):
            self.assertEqual({name: self.request(f"{name}/page.phtml").text for name in wanted}, wanted)


class TrustedFiles(ApacheTest):
    """With phtml.revalidate_seconds an include may go without a look at its file."""

    def included(self, name, seconds, first="0"):
        trust = f"ini_set('phtml.revalidate_seconds', {seconds})"
        return self.run_php(f"{trust}; $path = __DIR__ . '/{name}'; {first}; echo @include $path;").text

    def test_an_edit_shows_when_the_time_is_up_or_the_site_says_so(self):
        names = ("waited", "untrusting", "invalidated", "reset")
        for name in names:
            self.write(name, f"<?php return 'old {name}';")
        time.sleep(3.1)
        for name in names * 3:
            self.assertEqual(self.included(name, 600), f"old {name}")
        for name in names:
            self.write(name, f"<?php return 'new {name}';")
            self.assertEqual(self.included(name, 600), f"old {name}")

        self.assertEqual(self.included("untrusting", 0), "new untrusting")
        self.assertTrue(wait_for(lambda: self.included("waited", 1) == "new waited"))
        self.assertEqual(self.included("invalidated", 600, "opcache_invalidate($path)"), "new invalidated")
        self.assertEqual(self.included("reset", 600, "opcache_reset()"), "new reset")

    def test_trust_in_a_file_serves_neither_another_path_nor_another_site(self):
        for name in ("here", "there"):
            self.write(f"{name}/part.inc", f"<?php return '{name}';")
            self.write(f"{name}/inner/empty", "")
        (self.folder / "here/link").symlink_to("../there/inner")
        time.sleep(3.1)
        for _ in range(4):
            self.assertEqual(self.included("here/part.inc", 600), "here")
            self.assertEqual(self.included("here/link/../part.inc", 600), "there")
            self.assertEqual(self.included("here/part.inc", 600, "ini_set('open_basedir', __DIR__ . '/there')"), "")


class SmallCache(ApacheTest):
    config = "PhtmlCacheSize 1M"

    def test_every_page_is_served_correctly(self):
        pages = range(60)
        for page in pages:
            functions = "".join(f"function f{n}() {{ return '{page}:{n}:{'x' * 400}'; }}\n" for n in range(100))
            self.write(f"{page}.phtml", f"<?php {functions} echo f0(), f99();")

        def is_right(page):
            return self.request(f"{page}.phtml").text == "".join(f"{page}:{n}:{'x' * 400}" for n in (0, 99))

        with ThreadPoolExecutor(4) as pool:
            self.assertTrue(all(pool.map(is_right, [*pages] * 4)))
        cache = self.server.cache()
        self.assertGreater(cache["compiles"], len(pages))
        self.assertLessEqual(cache["bytes_used"], 1 << 20)


class ArraysInSmallCache(ApacheTest):
    config = "PhtmlCacheSize 1M"

    def test_those_of_many_folders_push_no_file_out(self):
        paths = ", ".join(f"__DIR__ . '/{number}'" for number in range(300))
        for folder in range(60):
            self.write(f"{folder}/page.phtml", f"<?php $paths = [{paths}]; echo $paths[7];")
            self.assertEqual(self.request(f"{folder}/page.phtml").text, f"{self.folder}/{folder}/7")
        cache = self.server.cache()
        self.assertEqual(cache["compiles"], 1)
        self.assertTrue(256 << 10 < cache["bytes_used"] < 384 << 10, cache)


class EvalInSmallCache(ApacheTest):
    config = "PhtmlCacheSize 1M"

    def test_it_pushes_no_file_out(self):
        code = """for ($i = $sum = 0; $i < 3000; $i++) $sum += eval("return $i + strlen('$_GET[word]');"); echo $sum;"""
        self.write("page.phtml", f"<?php {code}")
        for word in ("a", "a", "bb", "bb", "a"):
            self.assertEqual(self.request(f"page.phtml?word={word}").json(), sum(range(3000)) + 3000 * len(word))
        cache = self.server.cache()
        self.assertEqual(cache["compiles"], 1)
        self.assertTrue(32 << 10 < cache["bytes_used"] < 128 << 10, cache)


class KilledChildren(ApacheTest):
    """tests/unit/cache_test.c kills one inside the lock. Here they die wherever they are, and the others go on."""

    mpm = "prefork"
    config = "PhtmlCacheSize 1M\nStartServers 12\nMinSpareServers 1\nMaxSpareServers 12"

    def test_the_others_go_on_with_right_answers(self):
        self.write("page.phtml", "<?php echo getmypid(), ' '; require $_GET['part'] . '.inc';")
        for part in range(60):
            functions = "".join(f"function f{part}_{n}() {{ return '{part}:{n}'; }}\n" for n in range(200))
            self.write(f"{part}.inc", f"<?php {functions} echo f{part}_199();")

        def is_served(number):
            try:
                reply = self.request(f"page.phtml?part={number % 60}")
            except (ConnectionError, http.client.HTTPException):
                return False
            child, _, answer = reply.text.partition(" ")
            self.assertEqual(answer, f"{number % 60}:199")
            if number % 50 == 25:
                os.kill(int(child), signal.SIGKILL)
            return True

        with ThreadPoolExecutor(4) as pool:
            self.assertLessEqual(list(pool.map(is_served, range(300))).count(False), 6)
        before = self.server.cache()["hits"]
        self.assertTrue(all(is_served(0) for _ in range(4)))
        self.assertGreater(self.server.cache()["hits"], before)


class OneChild(ApacheTest):
    config = "ServerLimit 1\nStartServers 1\nThreadsPerChild 4\nMinSpareThreads 1\nMaxRequestWorkers 4"

    def pipeline(self, count):
        """Requests page.phtml `count` times on one connection, and returns how many responses were 200s."""
        request = f"GET /{self.name}/page.phtml?a[]=1 HTTP/1.1\r\nHost: localhost\r\nCookie: b=2\r\n".encode()
        with socket.create_connection(("127.0.0.1", self.server.port)) as connection:
            requests = (request + b"\r\n") * (count - 1) + request + b"Connection: close\r\n\r\n"
            threading.Thread(target=connection.sendall, args=(requests,)).start()
            with connection.makefile("rb") as responses:
                return responses.read().count(b"HTTP/1.1 200 OK")

    @unittest.skipIf(IS_SANITIZED, "AddressSanitizer holds on to freed memory")
    def test_memory_is_flat_over_100_000_requests(self):
        self.write("part.inc", "<?php class Node { public $next; } function join_all($all) { return join($all); }")
        code = """
            require 'part.inc';
            $node = new Node; $node->next = $node;
            ini_set('precision', '5'); header('X-A: ' . join_all($_GET['a'])); ob_start();
            $large = str_repeat($_COOKIE['b'] ?? '', 100000);
            echo preg_match('/\\d+/', $_SERVER['REQUEST_URI']) ? getmypid() : 0;
        """
        child = int(self.run_php(code, "?a[]=1").text)

        def resident_kilobytes():
            return int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{child}/status").read_text())[1])

        self.assertEqual(self.pipeline(10_000), 10_000)
        warm = resident_kilobytes()
        for _ in range(10):
            self.assertEqual(self.pipeline(10_000), 10_000)
        self.assertLess(resident_kilobytes() - warm, 1024)

"""max_execution_time ends any loop, and also what the C library and PCRE2 offer no way to interrupt."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from apache import Apache, ApacheTest

# Stands in for a name server that never answers, so that no query leaves the machine.
SILENT_RESOLVER = """
    #define _GNU_SOURCE
    #include <dlfcn.h>
    #include <netdb.h>
    #include <string.h>
    #include <unistd.h>
    int getaddrinfo(const char *host, const char *port, const struct addrinfo *hints, struct addrinfo **found) {
        if (host && strcmp(host, "silent.invalid") == 0 && !(hints->ai_flags & AI_NUMERICHOST))
            for (;;) pause();
        return ((__typeof__(getaddrinfo) *)dlsym(RTLD_NEXT, "getaddrinfo"))(host, port, hints, found);
    }
"""


class TimeLimit(ApacheTest):
    @classmethod
    def setUpClass(cls):
        cls.server = Apache(ini="max_execution_time = 1")
        library = cls.server.home / "resolver.so"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-o", library, "-xc", "-"], input=SILENT_RESOLVER, text=True, check=True
        )
        with mock.patch.dict(os.environ, LD_PRELOAD=str(library), no_proxy="*"):
            cls.enterClassContext(cls.server)

    def assert_all_end(self, *statements):
        def run(number):
            self.write(f"{number}.phtml", f"<?php {statements[number]};")
            return self.request(f"{number}.phtml").status

        with ThreadPoolExecutor(len(statements)) as pool:
            self.assertEqual(list(pool.map(run, range(len(statements)))), [500] * len(statements))
        self.assertEqual(self.log().count("Maximum execution time of 1 second exceeded"), len(statements))

    def test_loops_whose_only_jump_is_of_a_rare_kind(self):
        self.assert_all_end(
            "$n = 9; while (true) switch ($n) { case 1: case 2: case 3: exit; }",
            "const A = 1; $n = 1; while (true) switch ($n) { case A: continue 2; case 2: case 3: case 4: exit; }",
            "function f() { again: unset($a); static $a; goto again; } f()",
        )

    def test_long_runs_with_no_jump(self):
        data = "$text = str_repeat('ab', 5000000); $same = substr(\"$text.\", 0, -1); $list = range(1, 500000);"
        self.assert_all_end(
            data + "eval(str_repeat('md5($text);', 20000))",
            data + "eval(str_repeat('$copy = $list; $copy[] = 1;', 20000))",
            data + "eval('[' . str_repeat('$text <=> $same,', 40000) . '];')",
            "ini_set('memory_limit', '1G'); $names = array_map(fn($n) => \"p$n\", range(1, 100000));"
            "eval('function f($' . implode(', $', $names) . ') {}'); f(...array_flip($names))",
        )

    def test_arrays_whose_elements_are_all_one_large_thing(self):
        data = """
            $text = str_repeat('1', 4000000); $same = substr("$text.", 0, -1); $other = substr($text, 2) . '21';
            $texts = array_fill(0, 200000, $text); $mixed = [$same, ...$texts];
            $lists = array_fill(0, 200000, range(0, 200000));
            for ($tree = [], $level = 0; $level < 45; $level++) $tree = [$tree, $tree];"""
        calls = """in_array($other, $texts, true); max($mixed); array_sum($texts); array_unique($mixed)
            array_count_values($mixed); array_fill_keys($mixed, 1); array_replace(...$lists); compact($texts)
            array_diff_key($lists[0], ...array_fill(0, 200000, [-1 => 1])); str_replace('x', '', $texts)
            $texts === array_fill(0, 200000, $same); vsprintf(str_repeat('%d', 200000), $texts); pack('N*', ...$texts)
            filter_var_array($texts, FILTER_VALIDATE_FLOAT); (fn(float ...$numbers) => 0)(...$texts)
            array_flip($mixed); mb_check_encoding($tree); mb_encode_numericentity($text, array_fill(0, 200000, 0))"""
        self.assert_all_end(*(data + call for line in calls.splitlines() for call in line.split("; ")))

    def test_name_lookups(self):
        self.assertEqual(self.value_of("gethostbyname('localhost')"), "127.0.0.1")
        self.assert_all_end(
            "gethostbyname('silent.invalid')",
            "fsockopen('silent.invalid', 80)",
            "new mysqli('silent.invalid')",
            "curl_exec(curl_init('http://silent.invalid/'))",
        )

    def test_reading_a_stream_from_within_its_own_error(self):
        self.assert_all_end(
            "$file = new SplFileObject('written', 'w'); $file->setFlags(SplFileObject::SKIP_EMPTY);"
            "set_error_handler(fn() => $file->fgetcsv(escape: '')); $file->fgets()"
        )

    def test_regular_expressions(self):
        self.assert_all_end(
            r"preg_match('/(?=\w*+\d)a/', str_repeat('a', 8 << 20))",
            "ini_set('pcre.backtrack_limit', 4e9);"
            "preg_match('/(?:a|aa)+\\d/', str_repeat(str_repeat('a', 42) . ' ', 99))",
        )

"""The language tests under the stress modes, and programs that go as deep as they can."""

import itertools
import random
import subprocess
import unittest
from pathlib import Path

import phpt
from apache import BUILD

LANGUAGE = Path(__file__).resolve().parent.parent / "lang"
TOPICS = ("arrays", "control", "functions", "generators", "operators", "properties", "safety", "variables")
# A collection at every step would take quadratic time.
LONG_TESTS = ("deep_recursion", "delegation", "long_chain_dropped")
FAILURES_A_TEST = 4

ENDLESS = {
    "function": "function f() { f(); } f();",
    "callback": "function f() { array_map('f', [1]); } f();",
    "magic method": "class A { function __get($n) { return $this->{$n . 'x'}; } } (new A)->x;",
    "conversion": 'class A { function __toString() { return "$this"; } } echo new A;',
    "destructor": "class A { function __destruct() { new A; } } new A;",
    "generator": "function g() { foreach (g() as $v) yield $v; } g()->current();",
    "delegation": "function g() { yield from g(); } g()->current();",
    "eval": "$code = 'eval($code);'; eval($code);",
    "fiber": "function f() { array_map('f', [1]); } (new Fiber('f'))->start();",
    "source": "eval('return ' . str_repeat('(', 100000) . 1 . str_repeat(')', 100000) . ';');",
    "chain in source": "eval('$a' . str_repeat('->a', 300000) . ';');",
    "data": "for ($a = [], $i = 0; $i < 200000; $i++) $a = [$a]; serialize($a);",
}


def scripts():
    paths = (path for topic in TOPICS for path in sorted((LANGUAGE / topic).glob("*.phpt")))
    return [path for path in paths if path.stem not in LONG_TESTS]


def run(code, **settings):
    options = [word for name, value in settings.items() for word in ("-d", f"{name}={value}")]
    return subprocess.run([BUILD / "phtml", "-n", *options], input=code, capture_output=True, timeout=120)


class Stress(unittest.TestCase):
    def test_collecting_at_every_chance_changes_no_result(self):
        for path in scripts():
            with self.subTest(path.name):
                self.assertIsNone(phpt.run(path, BUILD / "phtml", {"phtml.stress_collect": 1}))

    def test_any_allocation_may_fail(self):
        chance = random.Random(1)
        for path in scripts():
            code = phpt.bytes_of(phpt.read_sections(path)["FILE"])
            for _ in range(FAILURES_A_TEST):
                number = int(2 ** chance.uniform(1, 10))
                with self.subTest(path.name, allocation=number):
                    done = run(code, **{"phtml.stress_fail_allocation": number})
                    self.assertIn(done.returncode, (0, 255), done.stderr)

    def test_a_failed_allocation_loses_no_xml_tree(self):
        """Only the sanitizers' build sees a leak."""
        code = b"<?php $d = new DOMDocument; $d->loadXML('<a><b/></a>'); $copy = clone $d->firstChild; echo 'done';"
        for number in itertools.count(1):
            done = run(code, **{"phtml.stress_fail_allocation": number})
            self.assertIn(done.returncode, (0, 255), done.stderr)
            if done.stdout.startswith(b"done"):
                break

    def test_endless_depth_ends_in_an_error(self):
        for name, code in ENDLESS.items():
            with self.subTest(name):
                done = run(f"<?php {code}".encode(), memory_limit="64M", fatal_error_backtraces=0)
                self.assertEqual(done.returncode, 255, done.stderr)
                self.assertRegex(done.stdout[:400], b"Allowed memory size|Maximum call stack size|nested too deeply")

    def test_a_builtin_refuses_a_variable_that_changed_under_it(self):
        code = b"<?php set_error_handler(function () { $GLOBALS['a'] = 'text'; }); $a = [2, 1]; sort($a, null);"
        self.assertIn(b"Uncaught TypeError: sort(): Argument #1 ($array)", run(code).stdout)

#!/usr/bin/env python3
"""Runs the project's tests on one build, and ends with the line "N passed, N failed".

unit  tests/unit/*.c, under Check
lang  tests/lang/**/*.phpt, each with the optimizer on and off
fuzz  tests/fuzz/inputs/, replayed without a fuzzer, and a few generated programs with the optimizer on and off
http  tests/http/test_*.py, which start a private Apache or inspect the module
"""

import argparse
import os
import re
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import phpt

TESTS = Path(__file__).resolve().parent


def run_unit(build, wanted):
    if not wanted("unit"):
        return 0, 0
    done = subprocess.run([build / "unit_tests"], capture_output=True, text=True, errors="replace")
    *failures, summary = done.stdout.splitlines() or [""]
    counts = re.fullmatch(r"(\d+) passed, (\d+) failed", summary)
    if done.returncode:
        print(*failures, done.stderr, sep="\n")
    return (int(counts[1]), int(counts[2]) or int(done.returncode != 0)) if counts else (0, 1)


def run_lang(build, wanted):
    def run(path):
        for optimize in (1, 0):
            if complaint := phpt.run(path, build / "phtml", {"phtml.optimize": optimize}):
                print(f"FAIL {path.relative_to(TESTS.parent)} (phtml.optimize={optimize})\n{complaint}", flush=True)
                return False
        return True

    paths = [path for path in sorted(TESTS.glob("lang/**/*.phpt")) if wanted(str(path.relative_to(TESTS.parent)))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(run, paths))
    return results.count(True), results.count(False)


def run_fuzz(build, wanted):
    commands = {
        f"fuzz/{folder.name}": [build / "fuzz_replay", folder.name, *sorted(folder.iterdir())]
        for folder in sorted((TESTS / "fuzz/inputs").iterdir())
    }
    commands["fuzz/meddling"] = [build / "phtml", "-n", TESTS / "fuzz/meddling.php", "1", "20"]
    commands["fuzz/histories"] = [build / "phtml", "-n", TESTS / "fuzz/histories.php", "1", "10"]
    for scene in sorted((TESTS / "fuzz/tangles").glob("*.php")):
        commands[f"fuzz/{scene.stem}"] = [build / "phtml", "-n", TESTS / "fuzz/tangles.php", scene.stem, "1", "300"]
    commands["fuzz/optimizer"] = [sys.executable, "-B", TESTS / "fuzz/compare_optimizer.py", "--build", build]
    commands["fuzz/optimizer_php5"] = [*commands["fuzz/optimizer"], "--dialect", "php5"]

    def run(name):
        done = subprocess.run(commands[name], cwd=TESTS.parent, capture_output=True, text=True, errors="replace")
        if done.returncode:
            print(f"FAIL {name}\n{done.stdout}{done.stderr}", flush=True)
        return done.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(run, filter(wanted, commands)))
    return results.count(True), results.count(False)


def flatten(suite):
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def run_http(build, wanted):
    os.environ["PHTML_BUILD"] = str(build)
    found = flatten(unittest.defaultTestLoader.discover(TESTS / "http"))
    result = unittest.TestResult()
    unittest.TestSuite(test for test in found if wanted(f"http/{test.id()}")).run(result)
    problems = result.failures + result.errors
    for test, trace in problems:
        print(f"FAIL {test}\n{trace}")
    return max(result.testsRun - len(result.skipped) - len(problems), 0), len(problems)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default="build", help="the folder with the programs to test")
    parser.add_argument("words", nargs="*", help="run only the tests whose name has one of these")
    arguments = parser.parse_args()

    def wanted(name):
        return not arguments.words or any(word in name for word in arguments.words)

    total_passed = total_failed = 0
    for kind, run in (("unit", run_unit), ("lang", run_lang), ("fuzz", run_fuzz), ("http", run_http)):
        passed, failed = run(arguments.build.resolve(), wanted)
        print(f"{kind}: {passed} of {passed + failed}", flush=True)
        total_passed += passed
        total_failed += failed
    print(f"{total_passed} passed, {total_failed} failed")
    return int(total_failed > 0 or total_passed == 0)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Runs each fuzz target under libFuzzer for a time, and prints its minutes, executions and findings.

Corpora, logs and findings stay in build/fuzz/work/, so the next run goes on from there.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

INPUTS = Path("tests/fuzz/inputs")
WORK = Path("build/fuzz/work")
FRONT_ENDS = ("php8", "php5", "fi", "tools")
LONGEST_INPUT = 4096
SECONDS_AN_INPUT = 60
MOST_FINDINGS = 20


def dialect_of(test):
    setting = re.search(rb"(?m)^phtml\.dialect *= *(\w+)", test)
    return setting[1].decode() if setting else "php8"


def seed_with_language_tests(target, corpus):
    for path in Path("tests/lang").glob("**/*.phpt"):
        test = path.read_bytes()
        program = re.search(rb"(?ms)^--FILE--\r?\n(.*?)^--[A-Z_]+--", test)[1]
        if dialect_of(test) == target or (target == "php5" and path.parent.name in ("classes", "syntax")):
            (corpus / f"{path.parent.name}-{path.stem}").write_bytes(program)


def write_dictionary(target, corpus, path):
    """The words of the seeds and of the kept inputs."""
    words = set()
    for seed in [*corpus.glob("*-*"), *(INPUTS / target).iterdir()]:
        words.update(re.findall(rb"[A-Za-z_]\w{0,40}", seed.read_bytes()))
    path.write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))


def fuzz(target, minutes):
    """Returns whether it found nothing. libFuzzer stops at a finding, so it is started again until the time is over."""
    folder = WORK / target
    corpus, findings = folder / "corpus", folder / "findings"
    for path in (corpus, findings):
        path.mkdir(parents=True, exist_ok=True)
    if target in FRONT_ENDS:
        seed_with_language_tests(target, corpus)
    write_dictionary(target, corpus, folder / "words")

    command = ["build/fuzz/fuzzer", f"--target={target}", corpus, INPUTS / target, f"-dict={folder}/words"]
    command += [f"-max_len={LONGEST_INPUT}", f"-timeout={SECONDS_AN_INPUT}", f"-artifact_prefix={findings}/"]
    command += ["-handle_xfsz=0", "-print_funcs=0", "-print_final_stats=1", "-close_fd_mask=1", "-rss_limit_mb=4096"]
    # LeakSanitizer cannot see into an idle Vm, so leaks are looked for at the exit, once the engine has stopped.
    command += ["-detect_leaks=0", "-len_control=20"]
    # As in the other builds, an allocation that is too large fails instead of ending the process.
    environment = {"PATH": os.environ["PATH"], "ASAN_OPTIONS": "allocator_may_return_null=1"}
    start, failures, cpu_seconds = time.monotonic(), 0, 0
    with open(folder / "log", "wb") as log:
        while failures < MOST_FINDINGS and (left := round(start + minutes * 60 - time.monotonic())) > 0:
            run = [*command, f"-max_total_time={left}"]
            fuzzer = subprocess.Popen(run, env=environment, stdin=subprocess.DEVNULL, stderr=log)
            _, fuzzer.returncode, usage = os.wait4(fuzzer.pid, 0)
            failures += fuzzer.returncode != 0
            cpu_seconds += usage.ru_utime + usage.ru_stime
    # A run that leaks prints its figures twice.
    counts = re.findall(rb"(?s)INFO: Seed:.*?number_of_executed_units: (\d+)", (folder / "log").read_bytes())
    executions = sum(map(int, counts))
    spent = f"{(time.monotonic() - start) / 60:.1f} minutes ({cpu_seconds / 60:.1f} of CPU)"
    print(f"{target}: {spent}, {executions:,} executions, {failures} findings in {folder}", flush=True)
    return failures == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=10, help="for each target")
    parser.add_argument("--jobs", type=int, default=2, help="how many targets run at once")
    parser.add_argument("targets", nargs="*", default=sorted(path.name for path in INPUTS.iterdir()))
    arguments = parser.parse_args()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        return int(not all(list(pool.map(lambda target: fuzz(target, arguments.minutes), arguments.targets))))


if __name__ == "__main__":
    sys.exit(main())

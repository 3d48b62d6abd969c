#!/usr/bin/env python3
"""Calls every built-in with awkward arguments, confined as a fuzzed page is, and fails if one crashes or hangs.

The page that did it is left in the build's folder, as calls/NAME.php.
"""

import argparse
import itertools
import re
import subprocess
import sys
from pathlib import Path

CALLS = "?>".join((Path(__file__).parent / name).read_text() for name in ("objects.php", "calls.php"))
LISTING = "echo implode(' ', [...get_defined_functions()['internal'], ...get_declared_classes()]);"
WAITING = re.compile("^mysqli")  # the library sleeps between tries when it may not look a host up
PAGES_A_PROCESS = 20
SECONDS_A_PROCESS = 120
REPORT = re.compile(r"(?m)^.*(?:runtime error|ERROR: \w+Sanitizer).*$|^ +#[0-5] .*$")


def first_failure(build, pages):
    """Returns the index of the page that fails and the gist of its report, or None."""
    command = [build / "fuzz_replay", "php8", *pages]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    try:
        done = subprocess.run(command, timeout=SECONDS_A_PROCESS, **options)
    except subprocess.TimeoutExpired as expiry:
        log, verdict = expiry.stderr.decode("latin-1"), "it hangs"
    else:
        if done.returncode == 0:
            return None
        log, verdict = done.stderr.decode("latin-1"), f"exit status {done.returncode}"
    return log.count("replaying ") - 1, "\n".join([verdict, *REPORT.findall(log)[:7]])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default="build/sanitize", help="the folder with phtml and fuzz_replay")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("pattern", nargs="?", default="", help="only the built-ins whose name matches")
    arguments = parser.parse_args()

    names = subprocess.check_output([arguments.build / "phtml", "-n", "-r", LISTING], text=True).split()
    folder = arguments.build / "calls"
    folder.mkdir(exist_ok=True)
    pages = []
    for name in filter(re.compile(arguments.pattern).search, itertools.filterfalse(WAITING.match, names)):
        pages.append(folder / (name.replace("\\", "-") + ".php"))
        pages[-1].write_text(f"{CALLS}\ntry_builtin('{name}', {arguments.seed});\n")

    done = failures = 0
    while batch := pages[done : done + PAGES_A_PROCESS]:
        index, report = first_failure(arguments.build, batch) or (len(batch), None)
        for page in batch[:index]:
            page.unlink()
        if report:
            print(f"{batch[index]}: {report}", flush=True)
        failures += bool(report)
        done += index + bool(report)
    print(f"{len(pages)} built-ins, {failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())

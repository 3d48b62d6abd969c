#!/usr/bin/env python3
"""Runs generated programs with the optimizer on and off, and fails if one crashes or prints two different things.

Such a program is cut down, and saved in the build's folder as different-SEED.php.
"""

import argparse
import difflib
import re
import subprocess
import sys
from pathlib import Path

import php5_programs
import programs

GENERATORS = {"php8": programs.generate, "php5": php5_programs.generate}
SETTINGS = {"display_errors": 1, "log_errors": 0, "memory_limit": "32M", "max_execution_time": 10}
OVER_A_LIMIT = re.compile(rb"Allowed memory size|Maximum (execution time|call stack)|Nesting level too deep")
MOST_REPORTS = 5


def command(engine, optimize, dialect):
    settings = SETTINGS | {"phtml.optimize": optimize, "phtml.dialect": dialect}
    return [engine, "-n", *(word for name, value in settings.items() for word in ("-d", f"{name}={value}"))]


def judge(engines, source):
    """Returns what is wrong, or None; and whether the program ran to its end."""
    results = [subprocess.run(engine, input=source.encode(), capture_output=True) for engine in engines]
    plain, optimized = results
    for result in results:
        if result.returncode not in (0, 255):
            return f"exit status {result.returncode}\n{result.stderr.decode(errors='replace')[:3000]}", False
    if plain.stdout == optimized.stdout or any(OVER_A_LIMIT.search(result.stdout) for result in results):
        return None, plain.returncode == optimized.returncode == 0
    sides = (result.stdout.decode("latin-1").splitlines() for result in results)
    return "\n".join(list(difflib.unified_diff(*sides, "plain", "optimized", lineterm="", n=0))[:12]), False


def without_statement(lines, start):
    """Returns two ways to drop the statement that starts at this line: whole, or all but what it has inside."""
    end, opener = start + 1, lines[start]
    while end < len(lines) and is_open(opener):
        if indentation(lines[end]) <= indentation(lines[start]):
            opener = lines[end]
        end += 1
    inside = [line[4:] for line in lines[start:end] if indentation(line) > indentation(lines[start])]
    return [lines[:start] + kept + lines[end:] for kept in ([[], inside] if inside else [[]])]


def is_open(line):
    return line.endswith(":") or line.rfind("{") > line.rfind("}")


def indentation(line):
    return len(line) - len(line.lstrip())


def cut_down(engines, head, lines):
    for start in reversed(range(len(lines))):
        for shorter in without_statement(lines, start):
            if judge(engines, head + "\n".join(shorter))[0]:
                lines = shorter
                break
    return head + "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default="build", help="the folder with the phtml to test")
    parser.add_argument("--programs", type=int, default=40)
    parser.add_argument("--dialect", choices=GENERATORS, default="php8")
    parser.add_argument("--seed", type=int, default=1, help="the first program's; each next one has the next number")
    parser.add_argument("--peer", type=Path, help="another engine, such as PHP, to run in place of the unoptimized")
    arguments = parser.parse_args()
    own = arguments.build / "phtml"
    engines = (command(arguments.peer or own, 0, arguments.dialect), command(own, 1, arguments.dialect))

    tried = finished = different = 0
    while tried < arguments.programs and different < MOST_REPORTS:
        seed = arguments.seed + tried
        head, lines = GENERATORS[arguments.dialect](seed)
        complaint, has_finished = judge(engines, head + "\n".join(lines))
        tried += 1
        finished += has_finished
        if complaint:
            different += 1
            path = arguments.build / f"different-{seed}.php"
            path.write_text(source := cut_down(engines, head, lines))
            print(f"{path}:\n{judge(engines, source)[0] or complaint}", flush=True)
    print(f"{tried} programs, {finished} ran to their end alike, {different} differ")
    # Programs that stop at their start would agree, and show nothing.
    return int(different > 0 or finished < tried // 2)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Times the workloads beside PHP ($PHP_REFERENCE, else `php`) with OPcache, and then how cost grows with size.

The engines take turns, the fastest of five runs counts, and each engine's time for an empty script is subtracted.
"""

import argparse
import os
import resource
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
OURS = ["build/phtml", "-n"]
PHP = [os.environ.get("PHP_REFERENCE", "php"), "-n", "-dopcache.enable_cli=1", "-dopcache.file_update_protection=0"]
ROUNDS = 5
SCALED_JOBS = ("source", "array", "appending", "form", "json", "results", "cycles")
SMALL_SIZE = 200_000


def run(command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, capture_output=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def best_times(script):
    rounds = [[run([*engine, script]) for engine in (OURS, PHP)] for _ in range(ROUNDS)]
    if len({output for turns in rounds for _, output in turns}) > 1:
        raise SystemExit(f"{script}: the engines' outputs differ")
    return [min(seconds for seconds, _ in turns) for turns in zip(*rounds, strict=True)]


def compare():
    our_start, php_start = best_times(os.devnull)
    ratios = {}
    for script in sorted(HERE.glob("workloads/*.php")):
        ours, php = best_times(script)
        ratios[script.stem] = (php - php_start) / (ours - our_start)
        print(f"{script.stem:<12}{ratios[script.stem]:5.2f} times PHP's speed", flush=True)
    return ratios


def cost(job, size):
    command = [*OURS, "-dmemory_limit=-1", "-dmax_input_vars=10000000", HERE / "scaling.php", job, str(size)]
    return min([float(figure) for figure in run(command)[1].split()] for _ in range(ROUNDS))


def scale():
    for job in SCALED_JOBS:
        (seconds, memory), (more_seconds, more_memory) = cost(job, SMALL_SIZE), cost(job, 10 * SMALL_SIZE)
        print(f"{job:<12}tenfold data: {more_seconds / seconds:4.1f} the time, {more_memory / memory:4.1f} the memory")


def chart(ratios):
    left, unit, step = 90, 200, 26
    height = step * (len(ratios) + 1)
    parts = [f'<rect width="100%" height="100%" fill="white"/><text x="{left + unit - 14}" y="{height - 6}">PHP</text>']
    for row, (name, ratio) in enumerate(ratios.items()):
        top, colour = 4 + row * step, "#2a7f62" if ratio >= 1 else "#b5523b"
        parts.append(f'<text x="4" y="{top + 14}">{name}</text>')
        parts.append(f'<rect x="{left}" y="{top}" width="{ratio * unit:.0f}" height="18" fill="{colour}"/>')
        parts.append(f'<text x="{left + max(ratio, 1) * unit + 6:.0f}" y="{top + 14}">{ratio:.2f}</text>')
    parts.append(f'<path d="M{left + unit} 0v{height - 22}" stroke="black"/>')
    size = f'width="{left + max(*ratios.values(), 1) * unit + 50:.0f}" height="{height}"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">', *parts, "</svg>\n"]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="write the ratios to this SVG file")
    arguments = parser.parse_args()
    measured = compare()
    if arguments.chart:
        arguments.chart.write_text(chart(measured))
    scale()

#!/usr/bin/env python3
"""Runs one .phpt file. As a program, `tests/phpt.py ENGINE FILE...` tries tests on any engine, such as PHP itself.

The sections are TEST, FILE, one of EXPECT, EXPECTF and EXPECTREGEX, and optionally INI, ENV, ARGS and STDIN. With CGI,
GET, POST, POST_RAW, COOKIE or EXPECTHEADERS the script runs as a CGI request. A test runs in a temporary copy of its
folder, less the other tests, so it needs no CLEAN section.
"""

import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TIMEOUT_SECONDS = 60
SETTINGS = {
    "date.timezone": "UTC",
    "display_errors": 1,
    "fatal_error_backtraces": 0,
    "html_errors": 0,
    "log_errors": 0,
    "zend.assertions": 1,
}
CGI_SECTIONS = {"CGI", "GET", "POST", "POST_RAW", "COOKIE", "EXPECTHEADERS"}
WILDCARDS = {
    "%a": ".+",
    "%A": ".*",
    "%c": ".",
    "%d": r"\d+",
    "%e": "/",
    "%f": r"[-+]?[\d.]+(?:[eE][-+]?\d+)?",
    "%i": r"[-+]?\d+",
    "%s": r"[^\n]+",
    "%S": r"[^\n]*",
    "%w": r"\s*",
    "%x": r"[\da-fA-F]+",
    "%0": r"\x00",
}


def text_of(content):
    """Tests are bytes; Latin-1 maps each to one character."""
    return content.decode("latin-1")


def bytes_of(text):
    return text.encode("latin-1")


def read_sections(path):
    _, *pieces = re.split(r"(?m)^--([A-Z_]+)--\r?\n", text_of(path.read_bytes()))
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def pairs(section, folder):
    lines = os.fsdecode(bytes_of(section)).replace("{PWD}", str(folder)).splitlines()
    return {name.strip(): value.strip() for name, _, value in (line.partition("=") for line in lines) if name}


def cgi_request(sections, script):
    """Returns the CGI variables and the body."""
    variables = {
        "GATEWAY_INTERFACE": "CGI/1.1",
        "REDIRECT_STATUS": "200",
        "REQUEST_METHOD": "GET",
        "SCRIPT_FILENAME": str(script),
        "QUERY_STRING": sections.get("GET", "").strip(),
        "HTTP_COOKIE": sections.get("COOKIE", "").strip(),
    }
    content_type, body = "application/x-www-form-urlencoded", sections.get("POST", "").strip()
    if "POST_RAW" in sections:
        header, _, body = sections["POST_RAW"].strip().partition("\n")
        content_type = header.partition(":")[2].strip()
    if body:
        variables |= {"REQUEST_METHOD": "POST", "CONTENT_TYPE": content_type, "CONTENT_LENGTH": str(len(body))}
    return variables, body


def pattern_of(template):
    def translate(match):
        return f"(?:{match[1]})" if match[1] else WILDCARDS.get(match[0]) or re.escape(match[0])

    return re.sub(r"(?s)%r(.+?)%r|" + "|".join(WILDCARDS) + "|.", translate, template)


def compare(sections, output):
    """Returns what is wrong with the output, or None."""
    output = output.replace("\r\n", "\n")
    if sections.keys() & CGI_SECTIONS:
        head, _, output = output.partition("\n\n")
        for header in sections.get("EXPECTHEADERS", "").splitlines():
            if header.lower() not in head.lower().split("\n"):
                return f"no header {header!r} in:\n{head}"
    kind = next(name for name in ("EXPECT", "EXPECTF", "EXPECTREGEX") if name in sections)
    expected, output = (text.replace("\r\n", "\n").strip(" \t\r\n\0") for text in (sections[kind], output))
    pattern = {"EXPECT": re.escape, "EXPECTF": pattern_of, "EXPECTREGEX": str}[kind](expected)
    if re.fullmatch(pattern, output, re.DOTALL):
        return None
    difference = difflib.unified_diff(expected.split("\n"), output.split("\n"), "expected", "got", lineterm="", n=1)
    return "\n".join(list(difference)[:40])


def run(path, engine, settings):
    """Returns why the test fails, or None."""
    sections = read_sections(path)
    with tempfile.TemporaryDirectory(prefix="phpt-") as scratch:
        folder = Path(scratch).resolve() / path.parent.name
        shutil.copytree(path.parent, folder, ignore=shutil.ignore_patterns("*.phpt"))
        script = folder / f"{path.stem}.php"
        script.write_bytes(bytes_of(sections["FILE"]))

        environment = {"PATH": "/usr/bin:/bin", "HOME": scratch, "TMPDIR": scratch, "LC_ALL": "C", "TZ": "UTC"}
        stdin = sections.get("STDIN", "")
        if sections.keys() & CGI_SECTIONS:
            variables, stdin = cgi_request(sections, script)
            environment |= variables
        environment |= pairs(sections.get("ENV", ""), folder)
        command = [engine, "-n"]
        for name, value in (SETTINGS | settings | pairs(sections.get("INI", ""), folder)).items():
            command += ["-d", f"{name}={value}"]
        command += ["-f", script, "--", *shlex.split(sections.get("ARGS", ""))]
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                env=environment,
                input=bytes_of(stdin),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return f"still running after {TIMEOUT_SECONDS} seconds"
    if done.returncode < 0:
        return f"killed by signal {-done.returncode}"
    return compare(sections, text_of(done.stdout))


if __name__ == "__main__":
    program, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    complaints = [f"FAIL {file}\n{complaint}" for file in files if (complaint := run(file, program, {}))]
    print(*complaints, f"{len(files) - len(complaints)} passed, {len(complaints)} failed", sep="\n")
    sys.exit(bool(complaints))

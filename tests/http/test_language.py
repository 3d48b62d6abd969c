"""The language tests once more, from the opcode cache, which must copy every structure that the compiler makes."""

import shutil
import sys
import time
import unittest
from pathlib import Path
from urllib.parse import quote

from apache import Apache

TESTS = Path(__file__).resolve().parent.parent
sys.path.append(str(TESTS))
import phpt  # noqa: E402

PLAIN_SECTIONS = {"TEST", "FILE", "EXPECT", "EXPECTF", "EXPECTREGEX"}
ONE_VM = "ServerLimit 1\nStartServers 1\nMinSpareServers 1\nMaxRequestWorkers 1\nAddHandler phtml-script .php\n"
SETTLING_SECONDS = 2.1
INI = "".join(f"{name}={value}\n" for name, value in phpt.SETTINGS.items())


def lay_out(root, tests):
    shutil.copytree(TESTS / "lang", root, ignore=shutil.ignore_patterns("*.phpt"))
    for name, sections in tests.items():
        (root / name.with_suffix(".php")).write_bytes(phpt.bytes_of(sections["FILE"]))


def failures(tests, cache_size, folders):
    """Serves the tests from a copy in each of `folders` in turn, and returns what was wrong with each that failed."""
    complaints = {}
    with Apache(f"{ONE_VM}PhtmlCacheSize {cache_size}", INI, "prefork") as server:
        for folder in folders:
            if (server.root / folder).exists():
                time.sleep(SETTLING_SECONDS)
            else:
                lay_out(server.root / folder, tests)
            for name, sections in tests.items():
                reply = server.request(quote(f"/{folder}/{name.with_suffix('.php')}"))
                if complaint := phpt.compare(sections, phpt.text_of(reply.body)):
                    complaints[name] = complaint
        return complaints, server.cache()


class FromTheCache(unittest.TestCase):
    def test_what_passes_without_the_cache_passes_from_it(self):
        paths = sorted((TESTS / "lang").rglob("*.phpt"))
        tests = {path.relative_to(TESTS / "lang"): phpt.read_sections(path) for path in paths}
        tests = {name: sections for name, sections in tests.items() if sections.keys() <= PLAIN_SECTIONS}
        # Those that need the command, or a folder that they can write to, drop out here.
        unfit, _ = failures(tests, "0", ["0"])
        fit = {name: sections for name, sections in tests.items() if name not in unfit}
        self.assertGreater(len(fit), len(tests) / 2)

        # By the second round, the memory that each unit was compiled in has been used for other things. The third
        # has the files indexed by their paths, so the fourth records trails.
        complaints, figures = failures(fit, "64M", ["0", "1", "1", "1"])
        self.assertEqual(complaints, {})
        self.assertGreater(figures["hits"], len(fit) / 2)

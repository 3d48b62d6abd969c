"""The language tests once more, from the opcode cache, which must copy every structure that the compiler makes."""

import shutil
import sys
import unittest
from pathlib import Path
from urllib.parse import quote

from apache import Apache

TESTS = Path(__file__).resolve().parent.parent
sys.path.append(str(TESTS))
import phpt  # noqa: E402

PLAIN_SECTIONS = {"TEST", "FILE", "EXPECT", "EXPECTF", "EXPECTREGEX"}
ONE_VM = "ServerLimit 1\nStartServers 1\nMinSpareServers 1\nMaxRequestWorkers 1\nAddHandler phtml-script .php\n"
INI = "".join(f"{name}={value}\n" for name, value in phpt.SETTINGS.items())


def failures(tests, cache_size, rounds):
    """Serves the tests in turn, and returns what was wrong with each that failed in any round."""
    complaints = {}
    with Apache(f"{ONE_VM}PhtmlCacheSize {cache_size}", INI, "prefork") as server:
        for turn in range(rounds):
            root = server.root / str(turn)
            shutil.copytree(TESTS / "lang", root, ignore=shutil.ignore_patterns("*.phpt"))
            for name, sections in tests.items():
                script = root / name.with_suffix(".php")
                script.write_bytes(phpt.bytes_of(sections["FILE"]))
                reply = server.request(quote(f"/{script.relative_to(server.root)}"))
                if complaint := phpt.compare(sections, phpt.text_of(reply.body)):
                    complaints[name] = complaint
        return complaints, server.cache()


class FromTheCache(unittest.TestCase):
    def test_what_passes_without_the_cache_passes_from_it(self):
        paths = sorted((TESTS / "lang").rglob("*.phpt"))
        tests = {path.relative_to(TESTS / "lang"): phpt.read_sections(path) for path in paths}
        tests = {name: sections for name, sections in tests.items() if sections.keys() <= PLAIN_SECTIONS}
        # Those that need the command, or a folder that they can write to, drop out here.
        unfit, _ = failures(tests, "0", rounds=1)
        fit = {name: sections for name, sections in tests.items() if name not in unfit}
        self.assertGreater(len(fit), len(tests) / 2)

        # By the second round, the memory that each unit was compiled in has been used for other things.
        complaints, figures = failures(fit, "64M", rounds=2)
        self.assertEqual(complaints, {})
        self.assertGreater(figures["hits"], len(fit) / 2)

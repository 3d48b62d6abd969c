"""The includes between folders follow the order in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = re.findall(r"(?m)^\| `engine/(\w+)/` \|", (ROOT / "docs/architecture.md").read_text())
HOSTS = ("engine/cli", "mod_src", "examples")


def includes(folder):
    """Yields each source file below the folder with each name that it includes."""
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in (".c", ".h", ".re", ".y"):
            for name in re.findall(r'(?m)^\s*#\s*include\s*["<](.+?)[">]', path.read_text()):
                yield path, name


def engine_folder(name):
    """The engine's folder that an included name leads to, or None."""
    first = next(part for part in name.split("/") if part not in ("..", "engine"))
    return first if (ROOT / "engine" / first).is_dir() else None


class Tree(unittest.TestCase):
    maxDiff = None

    def test_each_folder_has_its_place(self):
        folders = [path.name for path in (ROOT / "engine").iterdir() if path.is_dir()]
        self.assertCountEqual(folders, [*LAYERS, "cli"])

    def test_a_folder_includes_only_from_those_above_it(self):
        against_the_order = {
            (str(path.relative_to(ROOT / "engine")), name)
            for place, layer in enumerate(LAYERS)
            for path, name in includes(f"engine/{layer}")
            if engine_folder(name) not in (None, *LAYERS[: place + 1])
        }
        self.assertEqual(against_the_order, set())

    def test_the_hosts_and_the_interface_see_nothing_of_the_engine(self):
        for folder in (*HOSTS, "include"):
            self.assertEqual([(path.name, name) for path, name in includes(folder) if engine_folder(name)], [])

    def test_the_engine_sees_nothing_of_apache(self):
        for folder in ("engine", "include"):
            found = [(path.name, name) for path, name in includes(folder) if re.match("httpd|http_|ap_|util_", name)]
            self.assertEqual(found, [])

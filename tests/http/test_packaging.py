"""What debian/ and the man page say agrees with the build. scripts/test-install tries the packages themselves."""

import re
import unittest
from pathlib import Path

from apache import BUILD, output_of

ROOT = Path(__file__).resolve().parents[2]


class Packaging(unittest.TestCase):
    def test_the_build_dependencies_are_the_makefiles(self):
        make = ("env", "-u", "MAKEFLAGS", "make", "-sC", ROOT)
        needs = output_of(*make, "--eval", "show: ; @echo $(BUILD_NEEDS)", "show").split()
        listed = re.findall(r"(?m)^ ([\w.+-]+),$", (ROOT / "debian/control").read_text())
        self.assertEqual({need.partition(":")[2] for need in needs} - {"build-essential"}, set(listed))

    def test_the_version_is_the_engines(self):
        version = output_of(BUILD / "phtml", "-n", "-r", "echo PHTML_VERSION;")
        self.assertTrue((ROOT / "debian/changelog").read_text().startswith(f"phtml ({version})"))

    def test_the_man_page_has_each_option(self):
        options = re.findall(r"(?m)^  (-[\w-]+)", output_of(BUILD / "phtml", "--help"))
        described = re.findall(r"(?m)^\.TP\n\.BI? (-[\w-]+)", (ROOT / "docs/phtml.1").read_text().replace("\\-", "-"))
        self.assertCountEqual(options, described)

"""Every directive and setting has one row in the manual, which agrees with what the running server says."""

import re
import subprocess
import unittest
from pathlib import Path

from apache import Apache

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
INI_USER, INI_PERDIR = 1, 2
CONTEXTS = {0: "server", INI_PERDIR: "folder", INI_USER: "server, script", INI_PERDIR | INI_USER: "anywhere"}


def rows(heading):
    """Returns the cells of each row, in all tables whose first columns have these headings."""
    found = []
    for page in PAGES:
        for table in re.findall(rf"(?m)^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", page.read_text()):
            found += [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in table.splitlines()]
    return found


def directives():
    """Returns for each name whether .htaccess may have it."""
    with Apache() as server:
        listing, _ = server.launch("-L", stdout=subprocess.PIPE, text=True).communicate()
    entries = re.findall(r"(?m)^(\w+) \(mod_phtml\.c\)\n\t.*\n\t(.*)", listing)
    return {name: ".htaccess" in context for name, context in entries}


def settings():
    """Returns the first three cells that each setting's row should have, for a server with an empty php.ini."""
    server, found = Apache(), {}
    (server.home / "php.ini").write_text("")
    with server:
        for dialect in ("php5", "php8"):
            server.write(f"{dialect}/.htaccess", f"PhtmlDialect {dialect}")
            server.write(f"{dialect}/all.phtml", "<?php echo json_encode(ini_get_all());")
            found |= server.request(f"/{dialect}/all.phtml").json()
    return [
        [
            f"`{name}`",
            "`{}`".format(setting["global_value"].replace("|", r"\|")) if setting["global_value"] else "none",
            CONTEXTS[setting["access"] & (INI_PERDIR | INI_USER)],
        ]
        for name, setting in sorted(found.items())
    ]


class Manual(unittest.TestCase):
    maxDiff = None

    def test_each_directive_has_one_row_with_its_context_and_default(self):
        table, known = rows("directive | where | default | meaning"), directives()
        documented = [(name, *row[1:]) for row in table for name in re.findall(r"`(\w+)[^`]*`", row[0])]
        self.assertIn("php_value", known)
        self.assertCountEqual(known, [row[0] for row in documented], "First is the module, and second the manual")
        for name, where, default, meaning in documented:
            self.assertTrue(where and default and meaning, f"{name} has an empty cell")
            allows_htaccess = bool(re.search(r"(?<!not )in `\.htaccess`", where))
            self.assertEqual(allows_htaccess, known[name], f"whether {name} may stand in .htaccess")

    def test_each_setting_has_one_row_with_its_default_and_context(self):
        documented = rows("setting | default | where | meaning")
        self.assertCountEqual(
            [" | ".join(row) for row in settings()],
            [" | ".join(row[:3]) for row in documented],
            "First is the engine, and second docs/settings.md",
        )
        self.assertEqual([row[0] for row in documented if not row[3]], [])

    def test_each_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name} links to {path}")
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else [""]
                anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
                self.assertIn(anchor, anchors, f"{page.name} links to {path}#{anchor}")

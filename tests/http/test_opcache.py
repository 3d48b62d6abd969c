"""The opcache_* functions."""

import mmap
import time

from apache import ApacheTest


class Opcache(ApacheTest):
    def test_compiling_a_file_caches_it_without_running_it(self):
        self.write("part.phtml", "<?php function declared() {} echo 'ran';")
        found = self.value_of("[opcache_compile_file('part.phtml'), function_exists('declared')]")
        self.assertEqual(found, [True, False])
        compiles = self.server.cache()["compiles"]
        self.assertEqual(self.request("part.phtml").text, "ran")
        self.assertEqual(self.server.cache()["compiles"], compiles)

    def test_invalidating_finds_a_change_that_the_files_status_does_not_show(self):
        """Only the first write to a mapped page changes the file's times."""
        with self.write("part.phtml", "<?php return 1;").open("r+b") as file, mmap.mmap(file.fileno(), 0) as text:
            text[-2:] = b"2;"
            time.sleep(3.1)  # until the cache goes by its status
            for digit, call in ((3, "opcache_invalidate('part.phtml')"), (4, "opcache_reset()")):
                self.assertEqual(self.value_of("include 'part.phtml'"), digit - 1)
                text[-2:] = b"%d;" % digit
                self.assertEqual(self.value_of(f"[{call}, include 'part.phtml']"), [True, digit])

    def test_a_site_sees_and_disturbs_no_neighbour(self):
        other = self.server.write("other.phtml", "<?php echo 'other';")
        self.server.request("/other.phtml")
        found = self.value_of(f"""[ini_set('open_basedir', __DIR__), opcache_compile_file('{other}'),
            opcache_invalidate('{other}'), opcache_reset(), array_keys(opcache_get_status()['scripts'])]""")
        self.assertEqual(found[1:], [False, False, True, [f"{self.folder}/page.phtml"]])
        compiles = self.server.cache()["compiles"]
        self.server.request("/other.phtml")
        self.assertEqual(self.server.cache()["compiles"], compiles)

"""The opcache_* functions."""

from apache import ApacheTest


class Opcache(ApacheTest):
    def test_compiling_a_file_caches_it_without_running_it(self):
        self.write("part.phtml", "<?php function declared() {} echo 'ran';")
        found = self.value_of("[opcache_compile_file('part.phtml'), function_exists('declared')]")
        self.assertEqual(found, [True, False])
        compiles = self.server.cache()["compiles"]
        self.assertEqual(self.request("part.phtml").text, "ran")
        self.assertEqual(self.server.cache()["compiles"], compiles)

    def test_a_site_sees_and_disturbs_no_neighbour(self):
        other = self.server.write("other.phtml", "<?php echo 'other';")
        self.server.request("/other.phtml")
        found = self.value_of(f"""[ini_set('open_basedir', __DIR__), opcache_compile_file('{other}'),
            opcache_invalidate('{other}'), opcache_reset(), array_keys(opcache_get_status()['scripts'])]""")
        self.assertEqual(found[1:], [False, False, True, [f"{self.folder}/page.phtml"]])
        compiles = self.server.cache()["compiles"]
        self.server.request("/other.phtml")
        self.assertEqual(self.server.cache()["compiles"], compiles)

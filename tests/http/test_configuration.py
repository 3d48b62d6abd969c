"""Directives, php.ini, and who may change which setting."""

import unittest

from apache import Apache, ApacheTest


class BadDirectives(unittest.TestCase):
    def test_a_cache_size_must_be_a_size_within_bounds(self):
        for size in ("big", "12X", "-1", "4K", "1MB", "99999999999G"):
            self.assertIn("expected a size from 1M to 8G", Apache(f"PhtmlCacheSize {size}").configuration_error())
        self.assertEqual(Apache("PhtmlCacheSize 32m").configuration_error(), "")

    def test_the_cache_belongs_to_the_whole_server(self):
        config = "<VirtualHost *>\nPhtmlCacheShare Off\n</VirtualHost>"
        self.assertIn("cannot occur within <VirtualHost>", Apache(config).configuration_error())

    def test_there_is_one_ini_file(self):
        self.assertIn("only once", Apache("PHPIniDir /").configuration_error())


class Settings(ApacheTest):
    ini = '[PHP]\r\nprecision = 10 ; digits\r\nerror_reporting = E_ALL & ~E_NOTICE\r\nown_name = "a;b"'
    config = """
        php_admin_value memory_limit 32M
        <Directory {home}/www/test_the_nearest_value_wins>
            php_value precision 9
        </Directory>
    """

    def test_php_ini_is_read(self):
        found = self.value_of("[ini_get('precision'), error_reporting() & 10, get_cfg_var('own_name')]")
        self.assertEqual(found, ["10", 2, "a;b"])

    def test_the_nearest_value_wins(self):
        self.assertEqual(self.value_of("ini_get('precision')"), "9")
        self.write(".htaccess", "php_value precision 8")
        self.assertEqual(self.value_of("[ini_set('precision', '7'), ini_get('precision')]"), ["8", "7"])
        self.assertEqual(self.value_of("ini_get('precision')"), "8")

    def test_the_operators_value_is_final(self):
        self.write(".htaccess", "php_value memory_limit 1G\nphp_flag file_uploads off\nphp_value unknown 1")
        found = self.value_of("[ini_set('memory_limit', '-1'), ini_get('memory_limit'), ini_get('file_uploads')]")
        self.assertEqual(found, [False, "32M", "1"])

    def test_mod_phps_names_hold(self):
        for name in ("mod_php.c", "php_module", "mod_phtml.c", "phtml_module"):
            self.write(".htaccess", f"<IfModule {name}>\nphp_value precision 3\n</IfModule>")
            self.assertEqual(self.value_of("ini_get('precision')"), "3")

    def test_the_engine_can_be_turned_off(self):
        self.write(".htaccess", "php_flag engine off")
        self.assertEqual(self.run_php("echo 1;").text, "<?php echo 1;")

    def test_every_way_to_name_the_handler(self):
        self.write("page.html", "<?php echo 6 * 7;")
        for line in ("AddHandler phtml-script .html", "AddType application/x-httpd-php .html", "SetHandler php-script"):
            self.write(".htaccess", line)
            self.assertEqual(self.request("page.html").text, "42")

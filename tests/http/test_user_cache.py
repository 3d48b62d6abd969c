"""apcu_*() among children and sites: sharing, quotas and a child that dies."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

from apache import ApacheTest

FILL = "for ($i = 0; $i < 400; $i++) apcu_store($i . '', str_repeat('x', 10000));"
ROOM = "apcu_cache_info(true)['mem_size']"


class SmallPoolTest(ApacheTest):
    mpm = "prefork"
    ini = "apc.shm_size = 1M\nphtml.user_cache_size = 4M"
    config = """
        StartServers 6
        <LocationMatch /large/>
            php_admin_value apc.shm_size 4M
        </LocationMatch>
        <LocationMatch /off/>
            php_admin_flag apc.enabled off
        </LocationMatch>
    """

    def prepare(self, site, code, name="page.phtml"):
        self.write(f"{site}/.htaccess", f"php_value open_basedir {self.folder}/{site}")
        self.write(f"{site}/{name}", f"<?php {code}")
        return f"{site}/{name}"

    def at(self, site, code):
        return self.request(self.prepare(site, code)).text


class WholePool(SmallPoolTest):
    """On a server of its own, because what other tests leave in the pool would not be there to take."""

    def test_one_site_cannot_keep_the_whole_pool(self):
        self.assertGreater(int(self.at("large", f"{FILL.replace('400', '800')} echo {ROOM};")), 3_900_000)
        self.assertGreater(int(self.at("b", f"{FILL} echo {ROOM};")), 900_000)
        self.assertEqual(self.at("large", f"echo {ROOM};"), "0")


class UserCache(SmallPoolTest):
    def at_once(self, count, target):
        with ThreadPoolExecutor(6) as pool:
            return list(pool.map(lambda _: self.request(target).text, range(count)))

    def test_children_count_together(self):
        page = self.prepare("a", "for ($i = 0; $i < 500; $i++) apcu_inc('n'); usleep(20000); echo getmypid();")
        self.assertGreater(len(set(self.at_once(24, page))), 1)
        self.assertEqual(self.at("a", "echo apcu_fetch('n');"), "12000")

    def test_sites_are_apart(self):
        self.at("a", "apcu_store('secret', 'of a');")
        seen = "[apcu_fetch('secret'), apcu_cache_info()['cache_list'], apcu_add('secret', 1), apcu_clear_cache()]"
        self.assertEqual(self.at("b", f"echo json_encode({seen});"), "[false,[],true,true]")
        self.assertEqual(self.value_of("apcu_fetch('secret')"), False)
        self.assertEqual(self.at("a", "echo apcu_fetch('secret');"), "of a")
        self.assertEqual(self.at("off", "var_export(apcu_store('a', 1));"), "false")

    def test_a_full_site_loses_its_own_stalest_entries(self):
        self.at("a", "apcu_store('kept', 1);")
        fill = FILL.replace("$i++", "$i++, apcu_fetch('0')")
        too_large = "apcu_store('0', str_repeat('x', 1 << 20))"
        seen = f"[array_keys(apcu_exists(['0', '1', '399'])), {ROOM} <= 1 << 20, {too_large}]"
        self.assertEqual(self.at("b", f"{fill} echo json_encode({seen});"), "[[0,399],true,false]")
        self.assertEqual(self.at("b", "echo json_encode(apcu_exists(['0', '399']));"), '{"399":true}')
        self.assertEqual(self.at("a", "echo apcu_fetch('kept');"), "1")

    def test_an_entry_is_computed_once(self):
        page = self.prepare("a", "echo apcu_entry('e', function () { usleep(100000); return apcu_inc('runs'); });")
        self.assertEqual(self.at_once(6, page), ["1"] * 6)

    def test_a_fatal_error_in_the_computation_holds_nobody_up(self):
        self.at("a", "apcu_entry('e', fn() => str_repeat('x', 1 << 30));")
        page = self.prepare("a", "set_time_limit(2); echo apcu_entry('e', fn() => 'done');")
        self.assertEqual(self.at_once(6, page), ["done"] * 6)

    def test_a_child_that_dies_in_a_write_harms_only_its_sites_cache(self):
        self.at("neighbour", "apcu_store('kept', 1);")
        write = "$v = str_repeat('x', 300000); echo getmypid(), \"\\n\"; flush();"
        writer = self.prepare("a", write + "for (;;) apcu_store('k' . rand(1, 5), $v);", "writer.phtml")
        whole = "foreach (new APCUIterator('/k/') as $e) echo $e['value'] === str_repeat('x', 300000) ? '' : 'torn';"
        for _ in range(4):
            connection = self.server.connect()
            connection.request("GET", f"/{self.name}/{writer}")
            child = int(connection.getresponse().readline())
            time.sleep(0.03)
            os.kill(child, signal.SIGKILL)
            connection.close()
            self.assertEqual(self.at("a", f"{whole} apcu_store('a', 'works'); echo apcu_fetch('a');"), "works")
        self.assertEqual(self.at("neighbour", "echo apcu_fetch('kept');"), "1")

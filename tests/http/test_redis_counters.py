"""The old dialects' hit counters in Redis."""

from apache import Apache
from redis_server import Redis
from tools_site import ToolsSite

COUNTS = "<!--$total--> <!--$today--> <!--$lastuser-->|"
TENANT = "<Directory {home}/www/*/NAME>\nphp_admin_value open_basedir {home}/www\nPhtmlSite NAME\n</Directory>\n"


class RedisCounters(ToolsSite):
    @classmethod
    def setUpClass(cls):
        cls.redis = cls.enterClassContext(Redis())
        tenants = "".join(TENANT.replace("NAME", name) for name in ("ann", "bo"))
        store = f"php_admin_value phtml.counter_store unix://{cls.redis.socket}"
        files = "<Directory {home}/www/*/files>\nphp_admin_value phtml.counter_store none\n</Directory>"
        cls.server = cls.enterClassContext(Apache(f"{cls.config}\n{tenants}{store}\n{files}"))

    def setUp(self):
        super().setUp()
        self.redis.call("FLUSHALL")
        self.write("page.html", COUNTS)
        self.key = f"phtml:counter::{self.logs}/page.cnt"

    def counts(self, target="page.html"):
        return self.text(target).partition("|")[0]

    def test_it_goes_on_from_the_file_and_leaves_it_alone(self):
        self.keep("page.cnt", "99 7\n9:30 on Feb 30\nann@x\n")
        self.assertEqual([self.counts("page.html?bo@x"), self.counts()], ["100 1 ann@x", "101 2 bo@x"])
        self.assertEqual(self.redis.call("HGET", self.key, "total"), "101")
        self.assertEqual(self.kept("page.cnt"), "99 7\n9:30 on Feb 30\nann@x\n")
        self.assertEqual(self.log(), "")

    def test_a_file_that_makes_no_sense_starts_no_counter(self):
        self.keep("page.cnt", "many\n")
        self.counts()
        self.assert_logged("its first line is not two numbers")
        self.assertEqual(self.redis.call("KEYS", "*"), "")

    def test_today_starts_again_only_on_a_later_day(self):
        self.assertEqual(self.counts(), "1 1 Nobody")
        for day, counts in (("19991231", "2 1 "), ("99991231", "3 2 ")):
            self.redis.call("HSET", self.key, "day", day)
            self.assertRegex(self.counts(), f"^{counts}")

    def test_sites_with_one_log_folder_are_apart(self):
        for site in ("ann", "bo"):
            self.write(f"{site}/page.html", COUNTS)
        self.assertEqual([self.counts(f"{site}/page.html")[0] for site in ("ann", "bo", "ann")], list("112"))
        self.assertEqual(self.redis.call("HGET", self.key.replace("::", ":bo:"), "total"), "1")

    def test_a_page_of_fi_goes_on_from_its_log(self):
        self.write(".htaccess", "PhtmlDialect fi")
        code = '<?LogAs("/home"); echo GetTotal()> <?echo GetToday()> <?echo GetLastBrowser()>|'
        for place in ("files", "redis"):
            self.write(f"{place}/page.html", code)
        visits = (("files", "Mosaic"), ("files", "Lynx"), ("redis", "Arena"), ("redis", "Cello"))
        seen = [self.text(f"{place}/page.html", {"User-Agent": name}).partition("|")[0] for place, name in visits]
        self.assertEqual(seen, ["0 0 none", "1 1 Mosaic", "2 2 Lynx", "3 3 Arena"])
        key = self.redis.call("KEYS", "*")
        self.assertRegex(key, rf"^phtml:counter::{self.logs}/\d+/home.log$")
        self.redis.call("HSET", key, "total", "500")
        self.assertIn("500 total hits", self.text("redis/page.html"))
        self.assertEqual(self.log(), "")

    def test_the_page_is_served_while_redis_is_down(self):
        self.counts()
        self.redis.stop()
        self.assertEqual(self.counts(), "0 0 Nobody")
        self.assert_logged(f"Redis at unix://{self.redis.socket}: No such file or directory")
        self.redis.start()
        self.assertRegex(self.counts(), "^2 2 ")

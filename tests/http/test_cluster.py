"""Two Apaches behind a third, with one document root and one Redis, configured by the files of conf/cluster/."""

import json
import os
import re
import shutil
import signal
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from apache import FORM, STOCK_FOLDER, Apache, output_of, wait_for
from redis_server import Redis

CLUSTER = Path(__file__).resolve().parents[2] / "conf/cluster"
PROXY_MODULES = ("proxy", "proxy_http", "proxy_balancer", "proxy_hcheck", "lbmethod_byrequests", "slotmem_shm")
PAGES = {
    "login.phtml": "<?php session_start(); session_regenerate_id(true); $_SESSION['user'] = $_POST['user'];",
    "who.phtml": "<?php set_time_limit(2); echo session_start() ? $_SESSION['user'] ?? 'nobody' : 'no session';",
    "visits.phtml": "<?php session_start(); echo $_SESSION['visits'] = ($_SESSION['visits'] ?? 0) + 1;",
    "hits.phtml": """<?php flock($file = fopen('hits.txt', 'c+'), LOCK_EX); $hits = (int) fgets($file) + 1;
        rewind($file); fwrite($file, $hits); echo $hits;""",
    "old.phtml": "<!--$total--> hits",
    "slow.phtml": "<?php touch('started'); usleep(400000); echo 'finished';",
}


def load(*modules):
    return "".join(f"LoadModule {name}_module {STOCK_FOLDER}/mod_{name}.so\n" for name in modules)


def define(**variables):
    return "".join(f'Define PHTML_{name.upper()} "{value}"\n' for name, value in variables.items())


def has_living_member(group):
    threads = (line.split() for line in output_of("ps", "-eLo", "pgid=,state=").splitlines())
    return any(int(its_group) == group and state != "Z" for its_group, state in threads)


class Cluster(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="phtml-test-")))
        cls.home.chmod(0o755)
        cls.root = cls.home / "root"
        cls.root.mkdir()
        cls.root.chmod(0o777)
        for name, code in PAGES.items():
            (cls.root / name).write_text(code)
        cls.redis = cls.enterClassContext(Redis())
        health = shutil.copy(CLUSTER / "health.phtml", cls.home)
        node = load("setenvif") + define(root=cls.root, redis=f"{cls.redis.address}?persistent=1", health=health)
        node += (
            f"Include {CLUSTER}/node.conf\nPhtmlLogDir {cls.root}\n<Files old.phtml>\nPhtmlDialect tools\n</Files>\n"
        )
        cls.nodes = [cls.enterClassContext(Apache(f"{node}Header always set Node {name}")) for name in "12"]
        members = define(**{f"node_{n}": f"http://127.0.0.1:{node.port}" for n, node in enumerate(cls.nodes, 1)})
        cls.front = cls.enterClassContext(Apache(f"{load(*PROXY_MODULES)}{members}Include {CLUSTER}/balancer.conf"))

    def log_in(self, user):
        reply = self.front.request("/login.phtml", f"user={user}", FORM)
        return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}

    def answers(self, target, headers=None):
        """What each node answers through the balancer."""
        replies = [self.front.request(target, headers=headers) for _ in range(6)]
        return {(reply.headers["Node"], reply.text) for reply in replies}

    def at_once(self, count, target, headers=None):
        with ThreadPoolExecutor(32) as pool:
            replies = list(pool.map(lambda _: self.front.request(target, headers=headers), range(count)))
        self.assertEqual({reply.headers["Node"] for reply in replies}, {"1", "2"})
        return sorted(int(reply.text.split()[0]) for reply in replies)


class Serving(Cluster):
    def test_concurrent_hits_are_all_counted(self):
        self.assertEqual(self.at_once(1000, "/visits.phtml", self.log_in("ann")), list(range(1, 1001)))
        self.assertEqual(self.at_once(1000, "/old.phtml"), list(range(1, 1001)))
        self.assertEqual(self.at_once(200, "/hits.phtml"), list(range(1, 201)))

    def test_an_edit_shows_on_both(self):
        for text in ("first", "other"):
            (self.root / "page.phtml").write_text(f"<?php echo '{text}';")
            self.assertEqual(self.answers("/page.phtml"), {("1", text), ("2", text)})

    def test_redis_stops_or_hangs_and_comes_back(self):
        def pause(sign):
            return lambda: self.redis.process.send_signal(sign)

        cookie = self.log_in("ann")
        outages = {
            "Connection refused": (self.redis.stop, self.redis.start),
            "Connection timed out": (pause(signal.SIGSTOP), pause(signal.SIGCONT)),
        }
        for reason, (begin, end) in outages.items():
            begin()
            self.assertEqual(self.front.request("/who.phtml", headers=cookie).text, "no session")
            log = self.nodes[0].log() + self.nodes[1].log()
            self.assertIn(f"session_start(): Redis at {self.redis.address}: {reason}", log)
            self.assertNotIn("Maximum execution time", log)
            self.assertEqual([node.request("/phtml-health/ready").status for node in self.nodes], [200, 200])
            end()
            self.assertEqual(self.answers("/who.phtml", cookie), {("1", "ann"), ("2", "ann")})


class Killing(Cluster):
    def test_a_login_holds_on_both_and_outlives_one(self):
        users = {name: self.log_in(name) for name in ("ann", "bo", "cy", "di")}
        for name, cookie in users.items():
            self.assertEqual(self.answers("/who.phtml", cookie), {("1", name), ("2", name)})
        os.killpg(self.nodes[0].process.pid, signal.SIGKILL)
        # A request that a dying child has already taken gets a 502.
        wait_for(lambda: not has_living_member(self.nodes[0].process.pid))
        for name, cookie in users.items():
            self.assertEqual(self.answers("/who.phtml", cookie), {("2", name)})


class Stopping(Cluster):
    def test_a_node_stops_gracefully_and_is_not_ready_without_its_root(self):
        node = self.nodes[0]
        with ThreadPoolExecutor(1) as pool:
            reply = pool.submit(node.request, "/slow.phtml")
            wait_for((self.root / "started").exists)
            node.process.send_signal(signal.SIGWINCH)
            self.assertEqual(reply.result().text, "finished")
        self.assertEqual(self.front.request("/phtml-health").status, 404)
        self.root.rename(self.home / "away")
        statuses = [self.nodes[1].request(f"/phtml-health{tail}").status for tail in ("", "/ready")]
        self.assertEqual(statuses, [200, 503])


class Manifests(unittest.TestCase):
    """Nothing here is run: there is neither a container engine nor a cluster."""

    def test_they_are_well_formed_and_agree_with_the_image(self):
        checker = Path(__file__).with_name("kubernetes_schema.py")
        manifests = json.loads(output_of("/usr/bin/python3", "-B", checker, CLUSTER / "kubernetes.yaml"))
        pod = manifests[0]["spec"]["template"]["spec"]
        container, image = pod["containers"][0], (CLUSTER / "Dockerfile").read_text()
        node = (CLUSTER / "node.conf").read_text()

        port = container["ports"][0]["containerPort"]
        self.assertIn(f"EXPOSE {port}\nSTOPSIGNAL SIGWINCH", image)
        self.assertIn(f"Listen {port}\n", (CLUSTER / "container.conf").read_text())
        self.assertIn(f"ENV PHTML_ROOT={container['volumeMounts'][0]['mountPath']}\n", image)
        self.assertEqual(set(re.findall(r"\$\{(\w+)}", node)), set(re.findall(r"ENV (\w+)", image)))
        probes = [container[probe]["httpGet"]["path"] for probe in ("livenessProbe", "readinessProbe")]
        self.assertEqual(probes, ["/phtml-health", "/phtml-health/ready"])
        pause = int(container["lifecycle"]["preStop"]["exec"]["command"][1])
        shutdown = int(re.search(r"GracefulShutdownTimeout (\d+)", node)[1])
        self.assertGreater(pod["terminationGracePeriodSeconds"], pause + shutdown)

"""The scripts in tests/mysql/ against a real MariaDB, and what happens when a database or a request fails."""

import re
import select
import socket
import subprocess
import threading
from pathlib import Path

import phpt
from apache import BUILD, ApacheTest, wait_for
from mariadb import MariaDB

SCRIPTS = Path(__file__).resolve().parent.parent / "mysql"
CONNECT = "$db = new mysqli(database: 'site');"
PERSISTENT = "$db = new mysqli('p:127.0.0.1', database: 'site');"


def relay(listener, port, alter):
    """Joins one client to the server at `port`, whose answers pass through `alter`."""
    with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
        while True:
            source = select.select([client, server], [], [])[0][0]
            if not (data := source.recv(65536)):
                return
            server.sendall(data) if source is client else client.sendall(alter(data))


class Mysql(ApacheTest):
    config = "StartServers 1\nServerLimit 1\nThreadsPerChild 4\nMaxRequestWorkers 4"

    @classmethod
    def setUpClass(cls):
        cls.database = cls.enterClassContext(MariaDB())
        cls.ini = "\n".join(f"{name}={value}" for name, value in cls.database.settings().items())
        super().setUpClass()

    def test_scripts(self):
        for path in sorted(SCRIPTS.glob("*.phpt")):
            with self.subTest(path.name):
                self.assertFalse(phpt.run(path, BUILD / "phtml", self.database.settings()))

    def test_tangled_use_neither_crashes_nor_hangs(self):
        socket_settings = {"mysqli.default_host": "localhost", "pdo_mysql.default_socket": self.database.socket}
        options = [f"-d{name}={value}" for name, value in (self.database.settings() | socket_settings).items()]
        self.database.sql("GRANT ALL ON site.* TO site@localhost IDENTIFIED BY 'site'")
        for scene in ("mysql/mysqli", "mysql/pdo"):
            with self.subTest(scene):
                command = [BUILD / "phtml", "-n", *options, SCRIPTS.parent / "fuzz/tangles.php", scene, "1", "100"]
                done = subprocess.run(command, capture_output=True, timeout=120)
                self.assertEqual((done.returncode, done.stderr[-9:]), (0, b"seed 100\n"), done.stderr[-2000:])

    def test_a_server_that_is_down_is_an_exception(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            code = (
                f"try {{ new mysqli(port: {unused.getsockname()[1]}); }} catch (Exception $e) {{ echo $e->getCode(); }}"
            )
            self.assertEqual(self.run_php(code).text, "2002")

    def test_a_server_that_never_greets_meets_the_time_limit(self):
        with socket.create_server(("127.0.0.1", 0)) as silent:
            reply = self.run_php(f"set_time_limit(1); new mysqli(port: {silent.getsockname()[1]});")
        self.assertEqual(reply.status, 500)
        self.assert_logged("Maximum execution time of 1 second exceeded")

    def test_a_column_of_an_unknown_type_is_a_string(self):
        def make_vector(data):
            return re.sub(rb"(\x03odd\x00+\x0c.{6})\xfd", lambda match: match[1] + b"\xf2", data, flags=re.DOTALL)

        with socket.create_server(("127.0.0.1", 0)) as listener:
            threading.Thread(target=relay, args=(listener, self.database.port, make_vector), daemon=True).start()
            reply = self.run_php(f"""
                $rows = (new mysqli('127.0.0.1', port: {listener.getsockname()[1]}))->execute_query("SELECT 'a' odd");
                echo $rows->fetch_field()->type, ' ', $rows->fetch_column();""")
        self.assertEqual(reply.text, "242 a")

    def test_a_query_that_never_ends_meets_the_time_limit(self):
        self.assertEqual(self.run_php(f"set_time_limit(1); {PERSISTENT} $db->query('SELECT SLEEP(60)');").status, 500)
        self.assert_logged("Maximum execution time of 1 second exceeded")
        self.assertEqual(self.run_php(f"{PERSISTENT} echo $db->query('SELECT 7')->fetch_column();").text, "7")

    def test_a_connection_that_dies_in_a_query_is_replaced_for_the_next_request(self):
        kill = "try { $db->query('KILL CONNECTION_ID()'); $db->query('SELECT 1'); } catch (Exception) { echo 'lost'; }"
        self.assertEqual(self.run_php(PERSISTENT + kill).text, "lost")
        idle = self.run_php(f"{PERSISTENT} echo $db->thread_id;").text
        self.database.sql(f"KILL {idle}")
        self.assertEqual(self.run_php(f"{PERSISTENT} echo $db->query('SELECT 7')->fetch_column();").text, "7")

    def test_a_request_that_dies_in_a_transaction_rolls_it_back(self):
        self.database.sql("CREATE TABLE site.pending (n INT PRIMARY KEY)")
        work = "$db->begin_transaction(); $db->query('INSERT INTO pending VALUES (1)'); str_repeat('x', 1 << 40);"
        for connect in (CONNECT, PERSISTENT):
            self.assertEqual(self.run_php(connect + work).status, 500)
            locked = "SET innodb_lock_wait_timeout = 10; SELECT COUNT(*) FROM site.pending FOR UPDATE"
            self.assertEqual(self.database.sql(locked), "0")

    def test_a_fatal_error_leaves_no_connection(self):
        unread = "$s = $db->prepare('SELECT * FROM seq_1_to_1000000'); $s->execute(); str_repeat('x', 1 << 40);"
        number = self.run_php(f"{CONNECT} echo $db->thread_id; {unread}").text
        count = f"SELECT COUNT(*) FROM information_schema.processlist WHERE id = {number}"
        self.assertTrue(wait_for(lambda: self.database.sql(count) == "0"))

    def test_a_persistent_connection_is_reset_and_kept_to_its_tenant(self):
        ask = f"{PERSISTENT} echo json_encode($db->query('SELECT CONNECTION_ID(), @mark')->fetch_row());"
        first = self.run_php(ask + "$db->query('SET @mark = 1');").json()
        self.assertEqual(self.run_php(ask).json(), [first[0], None])
        self.assertNotEqual(self.run_php("ini_set('open_basedir', __DIR__);" + ask).json()[0], first[0])

    def test_rows_count_toward_the_memory_limit(self):
        query = "$db->query(\"SELECT REPEAT('x', 1000) FROM seq_1_to_100000\");"
        self.assertEqual(self.run_php(f"ini_set('memory_limit', '8M'); {CONNECT} {query}").status, 500)
        self.assert_logged("Allowed memory size of 8388608 bytes exhausted")

    def test_local_files_are_read_only_on_request_and_within_open_basedir(self):
        inside, outside = self.write("rows.txt", "1\n2\n"), self.server.write("outside.txt", "3\n")
        code = """ini_set('open_basedir', __DIR__); mysqli_report(MYSQLI_REPORT_OFF);
            $db = new mysqli; if (%d) $db->options(MYSQLI_OPT_LOCAL_INFILE, 1); $db->real_connect(database: 'site');
            $db->query('CREATE TEMPORARY TABLE t (n INT)');
            echo json_encode($db->query("LOAD DATA LOCAL INFILE '%s' INTO TABLE t"));"""
        for asks, path, expected in ((0, inside, False), (1, inside, True), (1, outside, False)):
            self.assertEqual(self.run_php(code % (asks, path)).json(), expected)

    def test_a_persistent_pdo_is_reused_with_a_fresh_session(self):
        options = "[PDO::ATTR_PERSISTENT => true, Pdo\\Mysql::ATTR_INIT_COMMAND => 'SET @first = 1']"
        code = f"""$db = new PDO('mysql:host=127.0.0.1;port={self.database.port}', 'site', 'site', {options});
            echo implode(' ', $db->query('SELECT @first, @left, CONNECTION_ID()')->fetch(PDO::FETCH_NUM));
            $db->exec('SET @left = 2');"""
        first = self.run_php(code).text
        self.assertRegex(first, r"^1  \d+$")
        self.assertEqual(self.run_php(code).text, first)

    def test_pdo_does_not_go_on_without_the_tls_that_it_was_asked_for(self):
        options = "[Pdo\\Mysql::ATTR_SSL_CIPHER => 'DEFAULT', Pdo\\Mysql::ATTR_SSL_VERIFY_SERVER_CERT => false]"
        connect = f"new PDO('mysql:host=127.0.0.1;port={self.database.port}', 'site', 'site', {options});"
        self.assertIn(
            "SSL", self.run_php(f"try {{ {connect} }} catch (PDOException $e) {{ echo $e->getMessage(); }}").text
        )

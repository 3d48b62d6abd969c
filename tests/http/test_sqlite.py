"""SQLite keeps to the request's folders, time and memory, and leaves no lock behind."""

import sqlite3
from contextlib import closing

from apache import ApacheTest

ATTEMPT = "function attempt($work) { try { $work(); echo 'done '; } catch (Exception $e) { echo 'refused '; } }"


class Sqlite(ApacheTest):
    def setUp(self):
        super().setUp()
        self.folder.chmod(0o777)
        self.open = f"chdir('{self.folder}'); $db = new PDO('sqlite:site.db');"

    def test_a_relative_path_starts_in_the_requests_directory(self):
        self.run_php(self.open + "$db->exec(\"CREATE TABLE t (n); ATTACH 'other.db' AS o; CREATE TABLE o.t (n)\");")
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.db")), ["other.db", "site.db"])

    def test_open_basedir_confines_every_way_to_name_a_file(self):
        inside = self.folder / "inside"
        inside.mkdir()
        inside.chmod(0o777)
        (inside / "link.db").symlink_to("../linked.db")
        code = f"""{ATTEMPT} chdir('{inside}'); ini_set('open_basedir', '{inside}'); $db = new PDO('sqlite:site.db');
            attempt(fn() => @new PDO('sqlite:../a.db'));
            attempt(fn() => @new PDO('sqlite:file:../a.db'));
            attempt(fn() => @new SQLite3('../a.db'));
            attempt(fn() => @new SQLite3('link.db'));
            attempt(fn() => $db->exec("ATTACH '../a.db' AS a"));
            attempt(fn() => $db->exec("ATTACH 'file:../a.db?vfs=unix' AS a"));
            attempt(fn() => $db->exec("ATTACH '..' || '/a.db' AS a"));
            attempt(fn() => $db->exec("VACUUM INTO '../a.db'"));
            attempt(fn() => $db->exec("VACUUM; VACUUM INTO 'copy.db'"));"""
        self.assertEqual(self.run_php(code).text, "refused " * 8 + "done ")
        self.assertEqual(list(self.folder.glob("*.db")), [])

    def test_a_query_that_never_ends_meets_the_time_limit(self):
        query = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT count(*) FROM c"
        self.assertEqual(self.run_php(f"set_time_limit(1); {self.open} $db->query('{query}');").status, 500)
        self.assert_logged("Maximum execution time of 1 second exceeded")

    def test_waiting_for_a_lock_meets_the_time_limit(self):
        self.run_php(self.open + "$db->exec('CREATE TABLE t (n)');")
        with closing(sqlite3.connect(self.folder / "site.db")) as holder:
            holder.execute("BEGIN EXCLUSIVE")
            wait = "$db->exec('PRAGMA busy_timeout = 2000000000'); $db->query('SELECT * FROM t');"
            self.assertEqual(self.run_php(f"set_time_limit(1); {self.open} {wait}").status, 500)
        self.assert_logged("Maximum execution time of 1 second exceeded")

    def test_a_database_in_memory_cannot_outgrow_the_limit(self):
        code = """ini_set('memory_limit', '40M'); $db = new PDO('sqlite::memory:'); $db->exec('CREATE TABLE t (b)');
            try { for ($n = 0; $n < 100; $n++) $db->exec('INSERT INTO t VALUES (zeroblob(1 << 20))'); }
            catch (PDOException $e) { echo $n > 30 && $n <= 40 ? $e->errorInfo[2] : $n; }"""
        self.assertEqual(self.run_php(code).text, "out of memory")

    def test_a_fatal_error_in_a_callback_rolls_back_and_unlocks(self):
        code = """$db = PDO::connect('sqlite:site.db');
            $db->exec('CREATE TABLE t (n); BEGIN; INSERT INTO t VALUES (1)');
            $db->createFunction('burst', fn() => str_repeat('x', 1 << 40)); $db->query('SELECT burst() FROM t');"""
        self.assertEqual(self.run_php(self.open + code).status, 500)
        self.assert_logged("Allowed memory size")
        count = "$db->exec('BEGIN EXCLUSIVE'); echo $db->query('SELECT count(*) FROM t')->fetchColumn();"
        self.assertEqual(self.run_php(self.open + count).text, "0")

    def test_a_pragma_cannot_change_the_process(self):
        code = "$db->exec('PRAGMA hard_heap_limit = 1000'); echo $db->query('PRAGMA hard_heap_limit')->fetchColumn();"
        self.assertEqual(self.run_php(self.open + code).text, "0")

--TEST--
pdo_mysql reads several row sets, buffered or not, and takes options
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
$source = "mysql:host=127.0.0.1;dbname=site;charset=utf8mb4;port=" . ini_get("mysqli.default_port");
function sets(PDOStatement $s) {
    do $sets[] = $s->fetchAll(PDO::FETCH_COLUMN); while ($s->nextRowset());
    return $sets;
}
$db = new PDO("$source;user=site;password=site");
$db->exec('DROP PROCEDURE IF EXISTS two_sets; CREATE PROCEDURE two_sets() BEGIN SELECT 1; SELECT 2 UNION SELECT 3; END');
attempt(fn() => sets($db->query('SELECT 1; DO 0; SELECT 2')));
attempt(fn() => sets($db->query('SELECT 1; SELECT none')));
attempt(fn() => $db->exec('DO 0; SELECT none'));
foreach ([true, false] as $emulates) {
    foreach ([true, false] as $buffers) {
        $db->setAttribute(PDO::ATTR_EMULATE_PREPARES, $emulates);
        $db->setAttribute(1000, $buffers);
        attempt(fn() => sets($db->query('CALL two_sets()')));
        foreach (['CALL two_sets()', 'SELECT 1 UNION SELECT 2'] as $text) {
            $s = $db->query($text);
            attempt(fn() => $db->query('SELECT 4')->fetchColumn());
            attempt(fn() => [$s->fetchColumn(), $s->closeCursor(), $db->query('SELECT 5')->fetchColumn(), $s->execute()]);
            $s = null;
        }
    }
}
$db->exec('DROP PROCEDURE two_sets');
attempt(fn() => (new PDO($source, 'site', 'site', [1002 => 'SET @a = 6']))->query('SELECT @a')->fetchColumn());
attempt(fn() => (new PDO($source, 'site', 'site', [1013 => false]))->query('SELECT 1; SELECT 2'));
attempt(fn() => (new PDO($source, 'site', 'site', [PDO::ATTR_AUTOCOMMIT => false]))->query('SELECT @@autocommit')->fetchColumn());
attempt(fn() => $db->exec('KILL CONNECTION_ID()'));
attempt(fn() => $db->query('SELECT 1'));
--EXPECT--
[[1],[],[2]]
PDOException 42S22 SQLSTATE[42S22]: Column not found: 1054 Unknown column 'none' in 'SELECT'
PDOException 42S22 SQLSTATE[42S22]: Column not found: 1054 Unknown column 'none' in 'SELECT'
[[1],[2,3],[]]
PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
[1,true,5,true]
4
[1,true,5,true]
[[1],[2,3],[]]
PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
[1,true,5,true]
PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while other unbuffered queries are active.  Consider using PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.
[1,true,5,true]
[[1],[2,3],[]]
PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
[1,true,5,true]
4
[1,true,5,true]
[[1],[2,3],[]]
PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
[1,true,5,true]
PDOException HY000 SQLSTATE[HY000]: General error: 2014 Cannot execute queries while other unbuffered queries are active.  Consider using PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you may enable query buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.
[1,true,5,true]
6
PDOException 42000 SQLSTATE[42000]: Syntax error or access violation: 1064 You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near 'SELECT 2' at line 1
0
PDOException 70100 SQLSTATE[70100]: <<Unknown error>>: 1927 Connection was killed
PDOException HY000 SQLSTATE[HY000]: General error: 2006 MySQL server has gone away

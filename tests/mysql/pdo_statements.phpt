--TEST--
pdo_mysql binds placeholders, emulated and on the server
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
$source = "mysql:host=127.0.0.1;dbname=site;charset=utf8mb4;port=" . ini_get("mysqli.default_port");
foreach ([true, false] as $emulates) {
    $db = new PDO($source, 'site', 'site', [PDO::ATTR_EMULATE_PREPARES => $emulates, PDO::ATTR_DEFAULT_FETCH_MODE => PDO::FETCH_NUM]);
    $run = function ($text, $values) use ($db) {
        $s = $db->prepare($text);
        $s->execute($values);
        return $s->fetchAll();
    };
    $db->exec('CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, f DOUBLE, d DECIMAL(4,2), s VARCHAR(9) UNIQUE, at DATE)');
    attempt(fn() => [$run('INSERT INTO t VALUES (NULL, ?, ?, ?, ?)', [1.5, 2, "it's \\é", '2020-01-02']), $db->lastInsertId()]);
    attempt(fn() => $run('SELECT * FROM t WHERE id = :id', ['id' => 1]));
    attempt(fn() => $run("SELECT ':a ?', \"\\\"?\", :a /* :b */ -- ?\n", [':a' => null]));
    attempt(fn() => $run('SELECT :a, :a', ['a' => 'twice']));
    attempt(fn() => $run('SELECT :a, :b', [1, 2]));
    attempt(fn() => $run('SELECT :a, ?', [1, 2]));
    attempt(fn() => $run('SELECT ?, ?', [1]));
    attempt(fn() => $run('SELECT ?', [1, 2]));
    attempt(fn() => $run('SELECT ?', []));
    attempt(fn() => $run('SELECT 1', [1]));
    attempt(fn() => $run('SELECT :a', ['b' => 1]));
    attempt(fn() => $run('INSERT INTO t (id) VALUES (?)', [1]));
    attempt(fn() => $run('SELECT * FROM none', []));
    $s = $db->prepare('SELECT ?, ?, ? FROM t LIMIT ?');
    $s->bindValue(1, true, PDO::PARAM_BOOL);
    $s->bindValue(2, '7', PDO::PARAM_INT);
    $s->bindValue(3, "\0", PDO::PARAM_LOB);
    $s->bindValue(4, 1, PDO::PARAM_INT);
    attempt(fn() => [$s->execute(), $s->rowCount(), $s->fetch(), $s->fetch()]);
    attempt(fn() => $db->query('SELECT id FROM t')->getColumnMeta(0));
    attempt(fn() => [$db->beginTransaction(), $db->query('DELETE FROM t')->rowCount(), $db->inTransaction(), $db->rollBack()]);
    attempt(fn() => [$db->quote("a'\n"), $db->quote('a', PDO::PARAM_STR_NATL), $db->exec('UPDATE t SET f = 2')]);
    $db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
    attempt(fn() => $run('SELECT * FROM t', []));
}
attempt(fn() => new PDO($source, 'site', 'wrong'));
attempt(fn() => new PDO('mysql:unix_socket=' . __DIR__ . '/none'));
--EXPECT--
[[],"1"]
[[1,1.5,"2.00","it's \\\u00e9","2020-01-02"]]
[[":a ?","\"?",null]]
[["twice","twice"]]
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException 42000 SQLSTATE[42000]: Syntax error or access violation: 1064 You have an error in your SQL syntax; check the manual that corresponds to your MariaDB server version for the right syntax to use near '?' at line 1
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException 23000 SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
PDOException 42S02 SQLSTATE[42S02]: Base table or view not found: 1146 Table 'site.none' doesn't exist
[true,1,[1,7,"\u0000"],false]
{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0}
[true,1,true,true]
["'a\\'\\n'","N'a'",1]
[["1","2","2.00","it's \\\u00e9","2020-01-02"]]
[[],"1"]
[[1,1.5,"2.00","it's \\\u00e9","2020-01-02"]]
[[":a ?","\"?",null]]
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number
[["1","2"]]
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number
PDOException HY093 SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException 23000 SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
PDOException 42S02 SQLSTATE[42S02]: Base table or view not found: 1146 Table 'site.none' doesn't exist
[true,1,[1,"7","\u0000"],false]
{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"t","name":"id","len":11,"precision":0}
[true,1,true,true]
["'a\\'\\n'","N'a'",1]
[["1","2","2.00","it's \\\u00e9","2020-01-02"]]
PDOException 1045 SQLSTATE[HY000] [1045] Access denied for user 'site'@'127.0.0.1' (using password: YES)
PDOException 2002 SQLSTATE[HY000] [2002] No such file or directory

--TEST--
SQLite3 runs queries, statements, callbacks and blobs
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
set_error_handler(function ($level, $message) { echo "($level) $message\n"; });
$db = new SQLite3(':memory:');
$db->query("CREATE TABLE t (n INTEGER PRIMARY KEY, b BLOB); INSERT INTO t VALUES (1, zeroblob(5))");
$s = $db->prepare('INSERT INTO t VALUES (:n, ?)');
attempt(fn() => [$s->bindValue('n', 2), $s->bindValue(2, "a'b"), $s->bindValue('none', 1), $s->getSQL(true), $s->readOnly()]);
attempt(fn() => [$s->execute()->numColumns(), $db->changes(), $db->lastInsertRowID()]);
attempt(fn() => $s->execute());
attempt(fn() => [$db->lastErrorCode(), $db->lastExtendedErrorCode(), $db->lastErrorMsg()]);
$rows = $db->query('SELECT n, 1.5 f FROM t');
attempt(fn() => [$rows->columnType(0), $rows->fetchArray(), $rows->columnType(1), $rows->columnName(1), $rows->fetchAll(SQLITE3_ASSOC)]);
attempt(fn() => [$db->querySingle('SELECT n FROM t'), $db->querySingle('SELECT n FROM t WHERE 0', true), $db->query('none')]);
$blob = $db->openBlob('t', 'b', 1, 'main', SQLITE3_OPEN_READWRITE);
attempt(fn() => [fwrite($blob, 'abc'), fwrite($blob, 'too long'), fseek($blob, 1), fread($blob, 9), feof($blob), fclose($blob)]);
$db->createAggregate('gather', fn($so_far, $row, $value) => "$so_far $row:$value", fn($so_far, $rows) => "$so_far of $rows");
attempt(fn() => $db->querySingle('SELECT gather(n) FROM t'));
$copy = new SQLite3('');
attempt(fn() => [$db->backup($copy), $copy->querySingle('SELECT count(*) FROM t')]);
$db->setAuthorizer(fn() => 'wrong');
attempt(fn() => $db->exec('SELECT 1'));
$db->setAuthorizer(null);
$db->enableExceptions(true);
attempt(fn() => $db->exec('none'));
$db->close();
attempt(fn() => $rows->fetchArray());
attempt(fn() => $s->execute());
attempt(fn() => $db->exec('SELECT 1'));
--EXPECT--
[true,true,false,"INSERT INTO t VALUES (2, 'a''b')",false]
[0,1,2]
(2) SQLite3Stmt::execute(): Unable to execute statement: UNIQUE constraint failed: t.n
false
[19,1555,"UNIQUE constraint failed: t.n"]
[false,{"0":1,"n":1,"1":1.5,"f":1.5},2,"f",[{"n":2,"f":1.5}]]
(2) SQLite3::query(): Unable to prepare statement: near "none": syntax error
[1,[],false]
(2) fwrite(): It is not possible to increase the size of a BLOB
[3,false,0,"bc\u0000\u0000",true,true]
" 1:1 2:2 of 0"
[true,2]
(2) SQLite3::exec(): The authorizer callback returned an invalid type: expected int
(2) SQLite3::exec(): not authorized
false
SQLite3Exception 1 near "none": syntax error
Error 0 The SQLite3Result object has not been correctly initialised or is already closed
Error 0 The SQLite3 object has not been correctly initialised or is already closed
Error 0 The SQLite3 object has not been correctly initialised or is already closed

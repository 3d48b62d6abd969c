--TEST--
PDO reports errors in each mode, and keeps track of transactions
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
set_error_handler(function ($level, $message) { echo "($level) $message\n"; });
foreach (['none', 'none:', 'sqlite:/no/such/folder/file'] as $source)
    attempt(fn() => new PDO($source));
$db = new PDO('sqlite::memory:');
attempt(fn() => [$db->errorCode(), $db->errorInfo()]);
$db->exec('CREATE TABLE t (n INT PRIMARY KEY); INSERT INTO t VALUES (1)');
foreach ([PDO::ERRMODE_SILENT, PDO::ERRMODE_WARNING, PDO::ERRMODE_EXCEPTION] as $mode) {
    $db->setAttribute(PDO::ATTR_ERRMODE, $mode);
    attempt(fn() => $db->query('SELECT none'));
    attempt(fn() => $db->errorInfo());
    attempt(fn() => $db->query('INSERT INTO t VALUES (1)'));
    attempt(fn() => $db->errorInfo());
    $s = $db->prepare('INSERT INTO t VALUES (:n)');
    attempt(fn() => $s->execute(['m' => 1]));
    attempt(fn() => $s->execute(['n' => 1]));
    attempt(fn() => [$s->errorInfo(), $db->errorCode()]);
    attempt(fn() => $s->nextRowset());
    attempt(fn() => $db->getAttribute(999));
    attempt(fn() => $db->quote("a\0b"));
}
try { $db->exec('none'); } catch (PDOException $e) { echo json_encode($e->errorInfo), "\n"; }
attempt(fn() => $db->commit());
attempt(fn() => [$db->beginTransaction(), $db->inTransaction(), $db->exec('DELETE FROM t')]);
attempt(fn() => $db->beginTransaction());
attempt(fn() => [$db->rollBack(), $db->inTransaction(), $db->query('SELECT n FROM t')->fetchColumn()]);
attempt(fn() => $db->setAttribute(PDO::ATTR_ERRMODE, 7));
attempt(fn() => $db->setAttribute(PDO::ATTR_CASE, []));
attempt(fn() => $db->setAttribute(999, 1));
attempt(fn() => $db->prepare(''));
attempt(fn() => $s->bindValue(0, 1));
attempt(fn() => (new PDOStatement)->fetch());
attempt(fn() => clone $db);
--EXPECT--
PDOException 0 PDO::__construct(): Argument #1 ($dsn) must be a valid data source name
PDOException 0 could not find driver
PDOException 14 SQLSTATE[HY000] [14] unable to open database file
[null,["",null,null]]
false
["HY000",1,"no such column: none"]
false
["23000",19,"UNIQUE constraint failed: t.n"]
false
false
[["23000",19,"UNIQUE constraint failed: t.n"],"00000"]
(2) PDOStatement::nextRowset(): SQLSTATE[IM001]: Driver does not support this function: driver does not support multiple rowsets
false
(2) PDO::getAttribute(): SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
false
false
(2) PDO::query(): SQLSTATE[HY000]: General error: 1 no such column: none
false
["HY000",1,"no such column: none"]
(2) PDO::query(): SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.n
false
["23000",19,"UNIQUE constraint failed: t.n"]
(2) PDOStatement::execute(): SQLSTATE[HY000]: General error: 25 column index out of range
false
(2) PDOStatement::execute(): SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.n
false
[["23000",19,"UNIQUE constraint failed: t.n"],"00000"]
(2) PDOStatement::nextRowset(): SQLSTATE[IM001]: Driver does not support this function: driver does not support multiple rowsets
false
(2) PDO::getAttribute(): SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
false
(2) PDO::quote(): SQLite PDO::quote does not support null bytes
false
PDOException HY000 SQLSTATE[HY000]: General error: 1 no such column: none
["HY000",1,"no such column: none"]
PDOException 23000 SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.n
["23000",19,"UNIQUE constraint failed: t.n"]
PDOException HY000 SQLSTATE[HY000]: General error: 25 column index out of range
PDOException 23000 SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.n
[["23000",19,"UNIQUE constraint failed: t.n"],"00000"]
PDOException IM001 SQLSTATE[IM001]: Driver does not support this function: driver does not support multiple rowsets
PDOException IM001 SQLSTATE[IM001]: Driver does not support this function: driver does not support that attribute
PDOException 0 SQLite PDO::quote does not support null bytes
["HY000",1,"near \"none\": syntax error"]
PDOException 0 There is no active transaction
[true,true,1]
PDOException 0 There is already an active transaction
[true,false,1]
ValueError 0 PDO::setAttribute(): Argument #2 ($value) Error mode must be one of the PDO::ERRMODE_* constants
TypeError 0 Attribute value must be of type int for selected attribute, array given
false
ValueError 0 PDO::prepare(): Argument #1 ($query) must not be empty
ValueError 0 PDOStatement::bindValue(): Argument #1 ($param) must be greater than or equal to 1
Error 0 PDOStatement object is uninitialized
Error 0 Trying to clone an uncloneable object of class PDO

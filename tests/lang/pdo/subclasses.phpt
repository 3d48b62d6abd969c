--TEST--
PDO and its statements can be subclassed, and SQLite can call PHP code
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
set_error_handler(function ($level, $message) { echo "($level) $message\n"; });
class Rows extends PDOStatement { protected function __construct(public string $tag) {} }
class Idle extends PDO { function __construct() {} }
$db = PDO::connect('sqlite::memory:');
$db->setAttribute(PDO::ATTR_STATEMENT_CLASS, [Rows::class, ['mine']]);
attempt(fn() => [$db::class, $db->query('SELECT 1'), $db->getAttribute(PDO::ATTR_STATEMENT_CLASS)]);
attempt(fn() => $db->setAttribute(PDO::ATTR_STATEMENT_CLASS, ['stdClass']));
attempt(fn() => (new Idle)->query('SELECT 1'));
$db->createFunction('twice', fn($value) => $value . $value);
$db->createFunction('fail', fn() => throw new LogicException('from SQL'));
$db->createAggregate('gather', fn($so_far, $row, $value) => "$so_far $row:$value", fn($so_far, $rows) => "$so_far of $rows");
$db->createCollation('backward', fn($a, $b) => $b <=> $a);
$db->createCollation('broken', fn() => 'text');
$db->exec("CREATE TABLE t (s); INSERT INTO t VALUES ('a'), ('b')");
foreach (['twice(s) FROM t', 'fail()', 'gather(s) FROM t', 's FROM t ORDER BY s COLLATE backward', 's FROM t ORDER BY s COLLATE broken'] as $query)
    attempt(fn() => $db->query("SELECT $query")->fetchAll(PDO::FETCH_COLUMN));
attempt(fn() => stream_get_contents($db->openBlob('t', 's', 2)));
$db->setAuthorizer(fn($action) => $action === SQLite3::DELETE ? Pdo\Sqlite::DENY : Pdo\Sqlite::OK);
attempt(fn() => $db->exec('DELETE FROM t'));
$old = new PDO('sqlite::memory:');
attempt(fn() => [$old->sqliteCreateFunction('one', fn() => 1), $old->query('SELECT one()')->fetchColumn(), PDO::SQLITE_DETERMINISTIC]);
--EXPECT--
["Pdo\\Sqlite",{"queryString":"SELECT 1","tag":"mine"},["Rows",["mine"]]]
TypeError 0 PDO::setAttribute(): Argument #2 ($value) PDO::ATTR_STATEMENT_CLASS class must be derived from PDOStatement
Error 0 Idle object is uninitialized
["aa","bb"]
LogicException 0 from SQL
[" 1:a 2:b of 3"]
["b","a"]
TypeError 0 PDO::query(): Return value of the collation callback must be of type int, string returned
"b"
PDOException HY000 SQLSTATE[HY000]: General error: 23 not authorized
(8192) Method PDO::sqliteCreateFunction() is deprecated since 8.5, use Pdo\Sqlite::createFunction() instead
(8192) Constant PDO::SQLITE_DETERMINISTIC is deprecated since 8.5, use Pdo\Sqlite::DETERMINISTIC instead
[true,1,2048]

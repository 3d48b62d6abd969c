--TEST--
An authorizer or a collation cannot use SQLite, which holds its schema and its pages meanwhile
--FILE--
<?php
function attempt(Closure ...$uses): void
{
    foreach ($uses as $use) {
        try {
            $use();
            echo "used\n";
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        }
    }
}

$database = new SQLite3(':memory:');
$database->exec("create table t(a); insert into t values('b'), ('a')");
$statement = $database->prepare('delete from t');
$rows = $database->query('select a from t');
$rows->fetchArray();
$blob = $database->openBlob('t', 'a', 1);
$database->setAuthorizer(function () use ($database, $statement, $blob, &$rows) {
    $database->setAuthorizer(null);
    attempt(
        fn() => $database->exec('drop table t'),
        fn() => $database->prepare('select 1'),
        fn() => $statement->execute(),
        fn() => $rows->fetchArray(),
        fn() => fread($blob, 1),
        fn() => $database->createFunction('f', 'strlen'),
        fn() => (new SQLite3(':memory:'))->backup($database),
    );
    $rows = null;
    return SQLite3::OK;
});
var_dump($database->querySingle('select count(*) from t'), $database->close());

$pdo = new Pdo\Sqlite('sqlite::memory:');
$pdo->exec("create table t(a); insert into t values('b'), ('a')");
$pdo->createCollation('meddling', function ($left, $right) use ($pdo) {
    attempt(fn() => $pdo->exec('delete from t'), fn() => $pdo->query('select 1'));
    return $left <=> $right;
});
echo implode(' ', $pdo->query('select a from t order by a collate meddling')->fetchAll(PDO::FETCH_COLUMN)), "\n";
--EXPECT--
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
int(2)
bool(true)
SQLite cannot be used from an authorizer or a collation
SQLite cannot be used from an authorizer or a collation
a b

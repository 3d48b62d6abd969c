--TEST--
A callback can neither close its database nor run the statement that called it
--FILE--
<?php
$db = new SQLite3(':memory:');
$db->enableExceptions(true);
$db->createFunction('meddle', function () use ($db, &$statement) {
    foreach ([$db->close(...), $statement->close(...), $statement->reset(...), $statement->execute(...)] as $meddle) {
        try { $meddle(); } catch (Throwable $e) { echo $e::class, "\n"; }
    }
    return 1;
});
$statement = $db->prepare('SELECT meddle()');
$statement->execute();
var_dump($db->close());
--EXPECT--
SQLite3Exception
Error
Error
Error
bool(true)

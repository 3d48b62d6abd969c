--TEST--
Binding a parameter that the statement does not have is reported
--FILE--
<?php
$statement = new SQLite3(':memory:')->prepare('select ?');
$statement->bindValue(1, 'a');
$statement->bindValue(5, 'b');
echo $statement->execute()->fetchArray()[0], "\n";
--EXPECTF--
Warning: SQLite3Stmt::execute(): Unable to bind parameter number 5 in %s on line %d
a

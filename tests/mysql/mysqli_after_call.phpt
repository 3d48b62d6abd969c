--TEST--
A statement runs while the later results of a CALL are pending, and the stored one stays whole
--FILE--
<?php
$db = new mysqli(database: 'site');
$db->query('DROP PROCEDURE IF EXISTS two_lists');
$db->query("CREATE PROCEDURE two_lists() BEGIN SELECT 1 UNION SELECT 2; SELECT 'a', 'b', 'c'; END");
$double = $db->prepare('SELECT 2 * CAST(? AS INTEGER)');
$call = $db->prepare('CALL two_lists()');
$double->execute([0]);
$double->get_result();
for ($round = 0; $round < 2; $round++) {
    $call->execute();
    foreach ($call->get_result() as $row) {
        $double->execute(array_values($row));
        var_dump($double->get_result()->fetch_column());
    }
}
--EXPECT--
int(2)
int(4)
int(2)
int(4)

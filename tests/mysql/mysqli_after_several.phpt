--TEST--
A statement runs while the later results of several queries are pending
--FILE--
<?php
$db = new mysqli(database: 'site');
$statement = $db->prepare('SELECT 7');
$statement->execute();
$statement->get_result();
$db->multi_query("SELECT 1; SELECT 'a', 'b'; DO 1");
$first = $db->store_result();
$statement->execute();
echo json_encode([$statement->get_result()->fetch_all(), $first->fetch_all(), $db->more_results()]), "\n";
--EXPECT--
[[[7]],[["1"]],false]

--TEST--
several statements, stored procedures, background queries and transactions
--FILE--
<?php
$db = new mysqli(database: 'site');
$db->multi_query("SELECT 1; DO 0; SELECT 2, 3");
do echo ($r = $db->store_result()) ? json_encode($r->fetch_all()) : "none"; while ($db->next_result());
$db->query("CREATE OR REPLACE PROCEDURE twice(n INT) BEGIN SELECT n; SELECT n * 2; END");
$s = $db->prepare("CALL twice(?)"); $s->execute([4]);
do echo ($r = $s->get_result()) ? json_encode($r->fetch_all()) : "none"; while ($s->more_results() && $s->next_result());
$db->query("SELECT 'later'", MYSQLI_ASYNC); $read = [$db]; $error = $reject = [];
echo "\n", mysqli::poll($read, $error, $reject, 20), $db->reap_async_query()->fetch_column(), "\n";
$db->query("CREATE TEMPORARY TABLE t (n INT) ENGINE=InnoDB");
$db->begin_transaction(); $db->query("INSERT INTO t VALUES (1)"); $db->savepoint("a b"); $db->rollback();
$db->begin_transaction(MYSQLI_TRANS_START_READ_WRITE, "named"); $db->query("INSERT INTO t VALUES (2)"); $db->commit();
echo json_encode($db->query("SELECT * FROM t")->fetch_all());
--EXPECT--
[["1"]]none[["2","3"]][[4]][[8]]none
1later
[["2"]]

--TEST--
A row's keys follow the mode, repeated and numeric names, and a change of the schema
--FILE--
<?php
$database = new SQLite3(':memory:');
$database->exec("CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 'x'), (2.5, NULL), (x'41', ''), (4, 'y'), (5, 'z')");
$result = $database->query('SELECT a, b, a || b AS a, 7 AS "0" FROM t');
foreach ([SQLITE3_ASSOC, SQLITE3_ASSOC, SQLITE3_BOTH, SQLITE3_NUM, SQLITE3_ASSOC] as $mode) {
    $row = $result->fetchArray($mode);
    $row[] = 'next';
    echo json_encode($row), "\n";
}
$statement = $database->prepare('SELECT * FROM t LIMIT 1');
foreach (['SELECT 1', 'ALTER TABLE t RENAME b TO c', 'ALTER TABLE t ADD d', 'ALTER TABLE t DROP a'] as $change) {
    $database->exec($change);
    echo json_encode($statement->execute()->fetchAll(SQLITE3_ASSOC)), "\n";
}
--EXPECT--
{"a":"1x","b":"x","0":7,"1":"next"}
{"a":null,"b":null,"0":7,"1":"next"}
{"0":7,"a":"A","1":"","b":"","2":"A","3":7,"4":"next"}
[4,"y","4y",7,"next"]
{"a":"5z","b":"z","0":7,"1":"next"}
[{"a":1,"b":"x"}]
[{"a":1,"c":"x"}]
[{"a":1,"c":"x","d":null}]
[{"c":"x","d":null}]

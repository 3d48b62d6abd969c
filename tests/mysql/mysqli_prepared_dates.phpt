--TEST--
A prepared statement gives dates as the server prints them
--FILE--
<?php
$db = new mysqli(database: "site");
$db->query("SET sql_mode = '', time_zone = '+00:00'");
$db->query("CREATE TEMPORARY TABLE moments (day DATE, whole DATETIME, tenths DATETIME(1), exact DATETIME(6), stamp TIMESTAMP(3) NULL)");
foreach (["0000-00-00", "0001-01-01", "2001-02-00 00:00:00.000007", "2024-02-29 23:59:58.987654", "9999-12-31 01:02:03.4"] as $text) {
    $db->execute_query("INSERT INTO moments VALUES (?, ?, ?, ?, ?)", array_fill(0, 5, $text));
}
$db->query("INSERT INTO moments VALUES ()");

$select = "SELECT *, exact + INTERVAL 1 DAY FROM moments";
$rows = $db->execute_query($select)->fetch_all();
foreach ($rows as $row) {
    echo json_encode($row), "\n";
}
var_dump($rows === $db->query($select)->fetch_all());
--EXPECT--
["0000-00-00","0000-00-00 00:00:00","0000-00-00 00:00:00.0","0000-00-00 00:00:00.000000","0000-00-00 00:00:00.000",null]
["0001-01-01","0001-01-01 00:00:00","0001-01-01 00:00:00.0","0001-01-01 00:00:00.000000","0000-00-00 00:00:00.000","0001-01-02 00:00:00.000000"]
["2001-02-00","2001-02-00 00:00:00","2001-02-00 00:00:00.0","2001-02-00 00:00:00.000007","0000-00-00 00:00:00.000",null]
["2024-02-29","2024-02-29 23:59:58","2024-02-29 23:59:58.9","2024-02-29 23:59:58.987654","2024-02-29 23:59:58.987","2024-03-01 23:59:58.987654"]
["9999-12-31","9999-12-31 01:02:03","9999-12-31 01:02:03.4","9999-12-31 01:02:03.400000","1970-01-01 00:00:00.400",null]
[null,null,null,null,null,null]
bool(true)

--TEST--
A cursor cannot be read while the link is sending another result
--FILE--
<?php
mysqli_report(MYSQLI_REPORT_OFF);
$link = new mysqli(database: 'site');
$statement = $link->prepare('SELECT 1 UNION SELECT 2');
$statement->attr_set(MYSQLI_STMT_ATTR_CURSOR_TYPE, MYSQLI_CURSOR_TYPE_READ_ONLY);
$statement->bind_result($number);
$statement->execute();
$rows = $link->query('SELECT 3 UNION SELECT 4', MYSQLI_USE_RESULT);
echo json_encode([$statement->fetch(), $link->errno, $rows->fetch_all()]), "\n";
echo json_encode([$statement->execute(), $statement->fetch(), $number]), "\n";
--EXPECT--
[false,2014,[["3"],["4"]]]
[true,true,1]

--TEST--
results have the types that mysqlnd gives
--FILE--
<?php
$db = new mysqli(database: 'site'); $db->set_charset('utf8mb4');
$db->query("CREATE TEMPORARY TABLE t (a TINYINT, b BIGINT UNSIGNED, c INT(4) ZEROFILL, d FLOAT, e DOUBLE, f DECIMAL(5,2), g BIT(9), h DATETIME(3), i TIME, j YEAR, k TEXT, l BLOB, m FLOAT(5,1))");
$db->query("INSERT INTO t VALUES (-1, 18446744073709551615, 7, 1.1, 2.2, 3.3, 257, '2020-01-02 03:04:05.678', '-01:02:03', 1999, REPEAT('é', 60), '', 9.9)");
$dump = fn($row) => print(json_encode($row, JSON_UNESCAPED_UNICODE) . "\n");
$dump($db->query("SELECT * FROM t")->fetch_row());
$dump($db->execute_query("SELECT * FROM t")->fetch_row());
$db->options(MYSQLI_OPT_INT_AND_FLOAT_NATIVE, true);
$dump($db->query("SELECT * FROM t")->fetch_row());
--EXPECT--
["-1","18446744073709551615","0007","1.1","2.2","3.30","257","2020-01-02 03:04:05.678","-01:02:03","1999","éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé","","9.9"]
[-1,"18446744073709551615","0007",1.1,2.2,"3.30",257,"2020-01-02 03:04:05.678","-01:02:03","1999","éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé","",9.9]
[-1,"18446744073709551615","0007",1.1,2.2,"3.30",257,"2020-01-02 03:04:05.678","-01:02:03","1999","éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé","",9.9]

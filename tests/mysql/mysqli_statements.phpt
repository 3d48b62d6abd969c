--TEST--
prepared statements bind variables both ways
--FILE--
<?php
$db = new mysqli(database: 'site');
$db->query("CREATE TEMPORARY TABLE t (i INT, d DOUBLE, s TEXT, b BLOB)");
$s = $db->prepare("INSERT INTO t VALUES (?, ?, ?, ?)");
$s->bind_param('idsb', $i, $d, $text, $blob);
[$i, $d, $text, $blob] = ["1x", "2.5", 3, ""]; $s->send_long_data(3, "long "); $s->send_long_data(3, "data"); $s->execute();
[$i, $d, $text, $blob] = [2, null, "'; DROP TABLE t; --", null]; $s->execute();
echo $s->affected_rows, $s->param_count, "\n";
$q = $db->prepare("SELECT * FROM t WHERE i >= ?"); $q->execute([1]); $q->bind_result($a, $b, $c, $e);
while ($q->fetch()) echo json_encode([$a, $b, $c, $e]), "\n";
$q->execute([0]); $q->store_result(); echo $q->num_rows; $q->data_seek(1); $q->fetch(); echo $a, "\n";
$q->execute([0]); $q->execute([2]); echo json_encode($q->get_result()->fetch_all(MYSQLI_ASSOC)), $q->result_metadata()->fetch_field()->name, "\n";
foreach ([fn() => $q->bind_param('ii', $a, $b), fn() => $q->execute([1, 2]), fn() => $db->prepare("SELECT ?")->execute()] as $wrong)
    try { $wrong(); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
--EXPECT--
14
[1,2.5,"3","long data"]
[2,null,"'; DROP TABLE t; --",null]
22
[{"i":2,"d":null,"s":"'; DROP TABLE t; --","b":null}]i
ArgumentCountError: The number of variables must match the number of parameters in the prepared statement
ValueError: mysqli_stmt::execute(): Argument #1 ($params) must consist of exactly 1 elements, 2 present
mysqli_sql_exception: No data supplied for parameters in prepared statement

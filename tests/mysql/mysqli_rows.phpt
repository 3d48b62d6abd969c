--TEST--
mysqli gives rows in each form, buffered or not
--FILE--
<?php
$db = new mysqli(database: 'site');
$db->query("CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20))");
var_dump($db->query("INSERT INTO t (name) VALUES ('a'), (NULL), ('c')"), $db->affected_rows, $db->insert_id, $db->info);
$r = mysqli_query($db, "SELECT * FROM t");
echo json_encode([$r->num_rows, $r->field_count, $db->affected_rows, $r->fetch_row(), $r->lengths, $r->fetch_assoc(), mysqli_fetch_array($r), $r->fetch_row()]), "\n";
class Row { private $id; public $name; function __construct(public $extra) { echo "constructed $this->id\n"; } }
$r->data_seek(0); var_dump($r->fetch_object(Row::class, ['x'])->extra, mysqli_fetch_object($r)->id, $r->fetch_column(1));
foreach ($r as $key => $row) echo $key, json_encode($row);
echo "\n", json_encode($r->fetch_field_direct(1)), "\n";
$u = $db->query("SELECT id FROM t", MYSQLI_USE_RESULT); echo $u->fetch_column(), $u->num_rows;
try { $db->query("SELECT 1"); } catch (mysqli_sql_exception $e) { echo " ", $e->getCode(), " "; }
echo json_encode($u->fetch_all()), $u->num_rows, "\n";
$u->free(); try { $u->fetch_row(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
$db->close(); try { $db->query("SELECT 1"); } catch (Error $e) { echo $e->getMessage(); }
--EXPECT--
bool(true)
int(3)
int(1)
string(38) "Records: 3  Duplicates: 0  Warnings: 0"
[3,2,3,["1","a"],[1,1],{"id":"2","name":null},{"0":"3","id":"3","1":"c","name":"c"},null]
constructed 1
string(1) "x"
string(1) "2"
string(1) "c"
0{"id":"1","name":"a"}1{"id":"2","name":null}2{"id":"3","name":"c"}
{"name":"name","orgname":"name","table":"t","orgtable":"t","def":"","db":"site","catalog":"def","max_length":0,"length":20,"charsetnr":8,"flags":0,"type":253,"decimals":0}
10 2014 [["2"],["3"]]3
mysqli_result object is already closed
mysqli object is already closed

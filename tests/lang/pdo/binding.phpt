--TEST--
PDO binds values and variables as their types say
--FILE--
<?php
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo $e::class, " ", $e->getCode(), " ", $e->getMessage(), "\n"; }
}
$db = new PDO('sqlite::memory:');
$s = $db->prepare('SELECT typeof(:v), :v');
$stream = fopen('php://memory', 'r+');
fwrite($stream, 'bytes');
rewind($stream);
foreach ([[1, PDO::PARAM_STR], ['12x', PDO::PARAM_INT], [true, PDO::PARAM_BOOL], [false, PDO::PARAM_STR], [null, PDO::PARAM_INT],
          ['a', PDO::PARAM_NULL], [1.5, PDO::PARAM_STR], ["a\0b", PDO::PARAM_LOB], [$stream, PDO::PARAM_LOB]] as [$value, $type]) {
    $s->bindValue('v', $value, $type);
    attempt(fn() => $s->execute() ? $s->fetch(PDO::FETCH_NUM) : false);
}
$variable = 1;
$s->bindParam(':v', $variable);
var_dump($variable);
$variable = 'later';
attempt(fn() => $s->execute() ? $s->fetchColumn(1) : false);
$s->debugDumpParams();
$s = $db->prepare('SELECT ?, ?');
attempt(fn() => $s->execute([1, null]) ? $s->fetchAll(PDO::FETCH_NUM) : false);
attempt(fn() => $s->execute([1, 2, 3]));
attempt(fn() => $db->quote("it's"));
--EXPECT--
["text","1"]
["integer",12]
["integer",1]
["text",""]
["null",null]
["null",null]
["text","1.5"]
["blob","a\u0000b"]
["blob","bytes"]
string(1) "1"
"later"
SQL: [21] SELECT typeof(:v), :v
Params:  1
Key: Name: [2] :v
paramno=0
name=[2] ":v"
is_param=1
param_type=2
[["1",null]]
PDOException HY000 SQLSTATE[HY000]: General error: 25 column index out of range
"'it''s'"

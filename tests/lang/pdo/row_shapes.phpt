--TEST--
Rows as objects and by both keys, whatever their columns are called, and foreach over a statement
--FILE--
<?php
$database = new PDO('sqlite::memory:');
foreach (['1 a, 2.5 b, null c', '1 a, 2 a', '1 "1", 2 "0"', '1 "", \'text\' b'] as $columns) {
    $statement = $database->prepare("select $columns union all select $columns");
    foreach ([PDO::FETCH_BOTH, PDO::FETCH_OBJ, PDO::FETCH_OBJ | PDO::FETCH_GROUP] as $mode) {
        $statement->execute();
        echo serialize($statement->fetchAll($mode)), "\n";
    }
}
$statement = $database->query("select 'one' a union all select 'two'");
$first = $statement->fetch(PDO::FETCH_OBJ);
$first->a .= '!';
$first->added = 1;
echo json_encode([$first, $statement->fetch(PDO::FETCH_OBJ)]), "\n";

$statement->execute();
foreach ($statement as $key => $row)
    echo $key, json_encode($row), spl_object_id(new stdClass), "\n";
try {
    foreach ($database->query('select 1 union all select abs(-9223372036854775807 - 1)') as $row)
        echo $row[0], "\n";
} catch (PDOException $exception) {
    echo $exception->getMessage(), ' ', count($exception->getTrace()), "\n";
}
try {
    foreach (new PDOStatement as $row);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
class Own extends PDOStatement { function getIterator(): Iterator { yield 'own'; } }
$database->setAttribute(PDO::ATTR_STATEMENT_CLASS, ['Own']);
foreach ($database->query('select 1') as $row)
    echo $row, "\n";
foreach (['', "'", "''a'", "it's"] as $text)
    echo $database->quote($text), "\n";
--EXPECT--
a:2:{i:0;a:6:{s:1:"a";i:1;i:0;i:1;s:1:"b";d:2.5;i:1;d:2.5;s:1:"c";N;i:2;N;}i:1;a:6:{s:1:"a";i:1;i:0;i:1;s:1:"b";d:2.5;i:1;d:2.5;s:1:"c";N;i:2;N;}}
a:2:{i:0;O:8:"stdClass":3:{s:1:"a";i:1;s:1:"b";d:2.5;s:1:"c";N;}i:1;O:8:"stdClass":3:{s:1:"a";i:1;s:1:"b";d:2.5;s:1:"c";N;}}
a:1:{i:1;a:2:{i:0;O:8:"stdClass":2:{s:1:"b";d:2.5;s:1:"c";N;}i:1;O:8:"stdClass":2:{s:1:"b";d:2.5;s:1:"c";N;}}}
a:2:{i:0;a:3:{s:1:"a";i:2;i:0;i:1;i:1;i:2;}i:1;a:3:{s:1:"a";i:2;i:0;i:1;i:1;i:2;}}
a:2:{i:0;O:8:"stdClass":1:{s:1:"a";i:2;}i:1;O:8:"stdClass":1:{s:1:"a";i:2;}}
a:1:{i:1;a:2:{i:0;O:8:"stdClass":1:{s:1:"a";i:2;}i:1;O:8:"stdClass":1:{s:1:"a";i:2;}}}
a:2:{i:0;a:2:{i:1;i:1;i:0;i:2;}i:1;a:2:{i:1;i:1;i:0;i:2;}}
a:2:{i:0;O:8:"stdClass":2:{s:1:"1";i:1;s:1:"0";i:2;}i:1;O:8:"stdClass":2:{s:1:"1";i:1;s:1:"0";i:2;}}
a:1:{i:1;a:2:{i:0;O:8:"stdClass":1:{s:1:"0";i:2;}i:1;O:8:"stdClass":1:{s:1:"0";i:2;}}}
a:2:{i:0;a:4:{s:0:"";i:1;i:0;i:1;s:1:"b";s:4:"text";i:1;s:4:"text";}i:1;a:4:{s:0:"";i:1;i:0;i:1;s:1:"b";s:4:"text";i:1;s:4:"text";}}
a:2:{i:0;O:8:"stdClass":2:{s:0:"";i:1;s:1:"b";s:4:"text";}i:1;O:8:"stdClass":2:{s:0:"";i:1;s:1:"b";s:4:"text";}}
a:1:{i:1;a:2:{i:0;O:8:"stdClass":1:{s:1:"b";s:4:"text";}i:1;O:8:"stdClass":1:{s:1:"b";s:4:"text";}}}
[{"a":"one!","added":1},{"a":"two"}]
0{"a":"one","0":"one"}5
1{"a":"two","0":"two"}5
1
SQLSTATE[HY000]: General error: 1 integer overflow 0
PDOStatement object is uninitialized
own
''
''''
'''''a'''
'it''s'

--TEST--
Writing to a stdClass leaves its copies alone, and goes through references
--FILE--
<?php
function fill($record, $name, $value)
{
    $record->first = $value;
    $copy = (array)$record;
    $record->$name = $kept = $record->first = [$value];
    return json_encode([$copy, $record, $kept, isset($record->$name), $record->missing ?? 'none']);
}

$record = new stdClass;
echo fill($record, 'second', 1), "\n", fill($record, '7', 2), "\n";
$bound = &$record->first;
echo fill($record, '', 3), json_encode($bound), "\n";
$source = ['first' => 0];
echo fill((object)$source, 'first', 4), json_encode($source), "\n";
echo fill(json_decode('{"first":0,"second":0}'), 'second', 5), "\n";
try {
    fill($record, "\0hidden", 6);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
[{"first":1},{"first":[1],"second":[1]},[1],true,"none"]
[{"first":2,"second":[1]},{"first":[2],"second":[1],"7":[2]},[2],true,"none"]
[{"first":[3],"second":[1],"7":[2]},{"first":[3],"second":[1],"7":[2],"":[3]},[3],true,"none"][3]
[{"first":4},{"first":[4]},[4],true,"none"]{"first":0}
[{"first":5,"second":0},{"first":[5],"second":[5]},[5],true,"none"]
Cannot access property starting with "\0"

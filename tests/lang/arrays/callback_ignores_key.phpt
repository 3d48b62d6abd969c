--TEST--
A callback that declares only the value still gets the key
--FILE--
<?php
$words = ['first' => 'a', 'sec' . rand(1, 1) => 'b', 7 => 'c'];
var_dump(array_any($words, function ($word) { echo json_encode(func_get_args()), "\n"; return false; }));
var_dump(array_find_key($words, fn($word) => $word === 'b'));
echo array_reduce([1, 2, 3], fn($carry) => $carry . func_get_arg(1), ''), "\n";
try {
    array_all($words, fn($word) => $word === 'a' or throw new Exception);
} catch (Exception $e) {
    echo json_encode($e->getTrace()[0]['args']), "\n";
}
--EXPECT--
["a","first"]
["b","sec1"]
["c",7]
bool(false)
string(4) "sec1"
123
["b","sec1"]

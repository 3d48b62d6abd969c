--TEST--
A pointer that has left an array starts over when a write copies it, and only then
--FILE--
<?php
function second(array $list) { return next($list); }
foreach ([[1, 2, 3], ['a' => 1, 'b' => 2]] as $array) {
    end($array);
    $copy = $array;
    $copy[] = 4;
    next($array);
    echo json_encode([current($copy), second($array), current($array), current(array_replace($array))]);
    count($array);
    foreach ($array as $element);
    $array['new'] = 5;
    echo json_encode(current($array)), "\n";
}
--EXPECT--
[3,2,false,1]5
[2,2,false,1]5

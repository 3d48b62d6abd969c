--TEST--
Callbacks may change the array that is being sorted or walked
--FILE--
<?php
$list = range(40, 1);
usort($list, function ($a, $b) use (&$list) {
    $list = null;
    return $a <=> $b;
});
var_dump($list === range(1, 40));

$list = [1, 2, 3, 4];
array_walk($list, function ($value, $key) use (&$list) {
    echo "$key:$value ";
    if ($value === 1) {
        unset($list[1]);
        $list['late'] = 5;
    }
});
echo "\n";
try {
    array_walk($list, function () use (&$list) { $list = 1; });
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
$list = [1, 2, 3, 4, 5];
foreach ($list as &$value) {
    echo $value;
    if ($value === 2) {
        array_shift($list);
        array_splice($list, 2, 1, [8, 9]);
    }
}
--EXPECT--
bool(true)
0:1 2:3 3:4 late:5 
Iterated value is no longer an array or object
123895

--TEST--
An append to a difference or an intersection gets the key that it gets in PHP
--FILE--
<?php
$order = fn($a, $b) => $a <=> $b;
foreach ([[1, 2, 3], ['a' => 1, 7 => 2], [1, 1000000 => 2]] as $array) {
    $first = array_slice($array, 0, 1, true);
    $rest = array_slice($array, 1, null, true);
    $results = [
        array_intersect($array, $first), array_intersect($array, []), array_uintersect($array, $first, $order),
        array_intersect_ukey($array, $first, $order), array_udiff($array, $rest, $order),
        array_diff_uassoc($array, $rest, $order), array_udiff_uassoc($array, $rest, $order, $order),
        array_diff($array, $rest), array_diff_key($array, $rest), array_intersect_assoc($array, $first),
        array_uintersect_assoc($array, $first, $order),
    ];
    foreach ($results as $result) {
        $result[] = 0;
        echo ' ', implode(',', array_keys($result));
    }
    echo "\n";
}
var_dump(array_intersect([PHP_INT_MAX - 1 => 1, PHP_INT_MAX => 2], [1]), array_intersect([PHP_INT_MAX => 2, 0 => 3], [2]));
var_dump(array_is_list(array_intersect([1, 2, 3], [1, 2])), json_encode(array_intersect([1, 2, 3], [1])));
--EXPECT--
 0,3 3 0,3 0,3 0,3 0,3 0,3 0,1 0,1 0,1 0,1
 a,8 8 a,8 a,8 a,8 a,8 a,8 a,0 a,0 a,0 a,0
 0,1000001 1000001 0,1000001 0,1000001 0,1000001 0,1000001 0,1000001 0,1 0,1 0,1 0,1
array(1) {
  [9223372036854775806]=>
  int(1)
}
array(1) {
  [9223372036854775807]=>
  int(2)
}
bool(true)
string(3) "[1]"

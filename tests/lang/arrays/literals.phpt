--TEST--
literals of every shape
--FILE--
<?php
function id($x) { return $x; }
$v = 5;
echo json_encode([[1, $v, id(3)], ['a' => $v, 'b' => id(2)], ['1' => $v, 1 => 2], [5 => $v, $v], [...[1, 2], 'k' => 1, ...['k' => 2, 9]]]), "\n";
$r = [&$v, 'k' => &$v]; $v++; echo json_encode($r), "\n";
echo count(eval('return [' . str_repeat('$v,', 300) . '];')), "\n";
--EXPECT--
[[1,5,3],{"a":5,"b":2},{"1":2},{"5":5,"6":5},{"0":1,"1":2,"k":2,"2":9}]
{"0":6,"k":6}
300

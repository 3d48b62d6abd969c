--TEST--
a copy is unaffected by writes to the original, at any depth
--FILE--
<?php
$a = ['x' => ['y' => [1, 2]]]; $b = $a;
$a['x']['y'][] = 3; $a['x']['y'][0]++; unset($a['x']['y'][1]);
echo json_encode([$a, $b]), "\n";
$r = &$a['x']['z']; $c = $a; $r = 'shared'; echo json_encode($c), "\n";
$u = null; $u['a']['b'] = 1; $u['a'] += ['b' => 2, 'c' => 3]; echo json_encode($u), "\n";
--EXPECT--
[{"x":{"y":{"0":2,"2":3}}},{"x":{"y":[1,2]}}]
{"x":{"y":{"0":2,"2":3},"z":"shared"}}
{"a":{"b":1,"c":3}}

--TEST--
foreach sees properties and elements that change under it
--FILE--
<?php
$o = (object) ['a' => 1, 'b' => 2, 'c' => 3];
foreach ($o as $name => $value) { echo $name; unset($o->b); $o->d = 4; $snapshot = (array) $o; }
foreach ($o as &$value) $value *= 2;
echo json_encode([$o, $snapshot]), "\n";
$list = [1, 2];
foreach ($list as &$element) if ($element < 4) $list[] = $element + 2;
echo json_encode($list), "\n";
--EXPECT--
acd[{"a":2,"c":6,"d":8},{"a":1,"c":3,"d":4}]
[1,2,3,4,5]

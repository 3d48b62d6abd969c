--TEST--
by value sees a snapshot, by reference sees changes
--FILE--
<?php
$a = [1, 2, 3];
foreach ($a as $k => $v) { $a[] = $v; echo $k, $v, " "; }
$a = [1, 2];
foreach ($a as $k => &$v) { if ($k < 2) $a[] = $v * 10; $v++; } unset($v);
echo json_encode($a), "\n";
$o = new stdClass; foreach (['p' => 1, 'q' => 2] as $o->key => $o->value) echo json_encode($o);
--EXPECT--
01 12 23 [2,3,11,21]
{"value":1,"key":"p"}{"value":2,"key":"q"}

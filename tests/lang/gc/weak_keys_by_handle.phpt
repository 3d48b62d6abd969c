--TEST--
Weak keys are found again after many more objects, and after their handles are reused
--FILE--
<?php
$map = new WeakMap;
$first = new stdClass;
$reference = WeakReference::create($first);
for ($keys = [], $number = 0; $number < 1000; $number++)
    $map[$keys[] = new stdClass] = $number;
var_dump($reference === WeakReference::create($first), count($map), $map[$keys[999]]);
$keys = array_slice($keys, 990);
for ($others = []; count($others) < 990;)
    $others[] = new stdClass;
var_dump(count($map), isset($map[$others[5]]), WeakReference::create($others[5])->get() === $others[5]);
--EXPECT--
bool(true)
int(1000)
int(999)
int(10)
bool(false)
bool(true)

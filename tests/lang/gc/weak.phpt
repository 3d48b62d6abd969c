--TEST--
weak references and maps forget what is freed, also where a value holds its key
--FILE--
<?php
$map = new WeakMap; $key = new stdClass; $other = new stdClass; $weak = WeakReference::create($key);
$map[$key] = [$key]; $map[$other] = 1; $map[$other]++;
foreach ($map as $object => $value) echo $object === $key ? 'key ' : "$value\n";
gc_collect_cycles(); var_dump(count($map), $weak === WeakReference::create($key));
unset($key, $object); gc_collect_cycles(); var_dump(count($map), $weak->get());
$map[$other] = $map; $weak = WeakReference::create($map); unset($map); gc_collect_cycles(); var_dump($weak->get());
--EXPECT--
key 2
int(2)
bool(true)
int(1)
NULL
NULL

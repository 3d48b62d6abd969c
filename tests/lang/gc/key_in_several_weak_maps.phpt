--TEST--
An object leaves each weak map that has it, whichever it joined first
--FILE--
<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "$this->name gone\n"; }
}

$key = new stdClass;
$maps = [];
foreach (['a', 'b', 'c'] as $name) {
    $maps[$name] = new WeakMap;
    $maps[$name][$key] = new Noisy($name);
}
unset($maps['a'][$key]);
$maps['b'][$key] = new Noisy('second b');
$maps['a'][$key] = new Noisy('second a');
unset($maps['c']);
echo implode(' ', array_map(count(...), $maps)), "\n";
unset($key);
echo implode(' ', array_map(count(...), $maps)), "\n";

$key = new Noisy('key');
$maps['a'][$key] = [$key];
$maps['b'][$key] = [$key];
unset($key);
gc_collect_cycles();
echo implode(' ', array_map(count(...), $maps)), "\n";
--EXPECT--
a gone
b gone
c gone
1 1
second b gone
second a gone
0 0
key gone
0 0

--TEST--
The positions of many loops in many copies of an array count toward memory_limit
--INI--
memory_limit=16M
--FILE--
<?php
function walk(array &$list) { foreach ($list as &$element) yield; }

$list = [1];
for ($count = 0; $count < 2000; $count++) ($loops[] = walk($list))->current();
for ($count = 0; $count < 2000; $count++) {
    $copies[] = $list;
    $list[0] = $count;
}
echo "not reached\n";
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted %A

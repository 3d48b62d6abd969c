--TEST--
Object handles are used again in PHP's order, and a traversal takes one
--FILE--
<?php
$first = new stdClass();
$second = new stdClass();
$first = $second = null;
echo spl_object_id($kept = new stdClass()), "\n";
foreach (new ArrayIterator([1]) as $value) {
    echo spl_object_id(new stdClass()), "\n";
}
echo spl_object_id($one = new stdClass()), spl_object_id($two = new stdClass()), spl_object_id(new stdClass()), "\n";
--EXPECT--
1
4
324

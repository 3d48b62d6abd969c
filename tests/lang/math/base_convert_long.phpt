--TEST--
base_convert() keeps all the digits of a number past PHP_INT_MAX
--FILE--
<?php
echo base_convert('c' . str_repeat('0', 31), 16, 2), "\n";
$largest = base_convert('8' . str_repeat('0', 255), 16, 2);
echo strlen($largest), ' ', rtrim($largest, '0'), "\n";
--EXPECT--
11000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
1024 1

--TEST--
reset(), next() and their kin walk the elements of an ArrayObject
--INI--
phtml.dialect=php5
--FILE--
<?php
$list = new ArrayObject(array('a' => 1, 'b' => 2, 'c' => 3));
for ($value = reset($list); $value !== false; $value = next($list))
    echo key($list), '=', current($list), "\n";
echo end($list), prev($list), count($list), "\n";
--EXPECT--
a=1
b=2
c=3
323

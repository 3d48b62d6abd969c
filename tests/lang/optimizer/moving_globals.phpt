--TEST--
A global is found again after an included file has had it in a register
--FILE--
<?php
function bump() { global $counter, $other; return ++$counter . '/' . ($GLOBALS['other'] ?? 'none'); }
$counter = 0;
echo bump(), bump(), "\n";
eval('$counter += 10; echo bump(); $other = "set"; eval(\'echo bump(); unset($counter, $other);\'); echo bump();');
echo ' ', bump(), "\n";
function inside() { $counter = 'local'; eval('echo $counter, bump();'); }
inside();
$fresh = 50;
$GLOBALS['counter'] = &$fresh;
echo ' ', bump(), " $fresh\n";
--EXPECT--
1/none2/none
13/none14/set1/none 2/none
local3/none 51/none 51

--TEST--
An element of a class constant cannot be written
--FILE--
<?php
echo "not reached";
Settings::LIST[0] = 1;
--EXPECTF--
Fatal error: Cannot use temporary expression in write context in %s on line 3

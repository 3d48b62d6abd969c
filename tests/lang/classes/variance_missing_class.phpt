--TEST--
A check that needs a class which cannot be loaded is fatal
--FILE--
<?php
class Wide { function f(): Gone {} }
echo "before\n";
class Narrow extends Wide { function f(): Lost {} }
--EXPECTF--
before

Fatal error: Could not check compatibility between Narrow::f(): Lost and Wide::f(): Gone, because class Lost is not available in %s on line 4

--TEST--
A property may be declared again only with an identical default
--FILE--
<?php
const ONE = 1;
trait Sized { public $size = ONE; }
class Same { use Sized; public $size = 1; }
echo "accepted\n";
class Different { use Sized; public $size = '1'; }
--EXPECTF--
accepted

Fatal error: Different and Sized define the same property ($size) in the composition of Different. However, the definition differs and is considered incompatible. Class was composed in %s on line 6

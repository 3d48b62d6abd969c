--TEST--
A built-in's tentative return type is only deprecated, unless the method opts out
--FILE--
<?php
class Loud implements Countable { function count() { return 1; } }
class Quiet implements Countable { #[ReturnTypeWillChange] function count() { return 2; } }
var_dump(count(new Loud), count(new Quiet));
--EXPECTF--
Deprecated: Return type of Loud::count() should either be compatible with Countable::count(): int, or the #[\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice in %s on line 2
int(1)
int(2)

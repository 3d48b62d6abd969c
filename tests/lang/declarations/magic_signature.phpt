--TEST--
A magic method must accept what the engine passes
--FILE--
<?php
class Bag { function __get(int $name) {} }
--EXPECTF--
Fatal error: Bag::__get(): Parameter #1 ($name) must be of type string when declared in %s on line 2

--TEST--
A constant expression makes no closure of __callStatic()
--FILE--
<?php
class Magic { static function __callStatic($name, $arguments) { return $name; } }
function by_default($callback = Magic::first(...)) { yield $callback(); }
function in_body() { yield Magic::second(...)(); }
try { by_default(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
try { eval('const THIRD = Magic::third(...);'); } catch (Error $error) { echo $error->getMessage(), "\n"; }
echo in_body()->current(), "\n";
--EXPECT--
Creating a callable for the magic __callStatic() method is not supported in constant expressions
Creating a callable for the magic __callStatic() method is not supported in constant expressions
second

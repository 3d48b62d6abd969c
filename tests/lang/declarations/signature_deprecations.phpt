--TEST--
Implicit nullability and optional parameters ahead of required ones are deprecated
--FILE--
<?php
function f(int $a = null, $b = 1, $c, float $d = 2, integer $e = new stdClass) { var_dump($d); }
echo (new ReflectionFunction('f'))->getNumberOfRequiredParameters(), "\n";
try { f(null, 1, 2); } catch (TypeError) { echo "integer is a class\n"; }
--EXPECTF--
Deprecated: f(): Implicitly marking parameter $a as nullable is deprecated, the explicit nullable type must be used instead in %s on line 2

Deprecated: f(): Optional parameter $b declared before required parameter $c is implicitly treated as a required parameter in %s on line 2

Warning: "integer" will be interpreted as a class name. Did you mean "int"? Write "\integer" to suppress this warning in %s on line 2
3
integer is a class

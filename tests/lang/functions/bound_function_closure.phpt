--TEST--
The closure of a function takes no object when it is bound
--FILE--
<?php
$bound = strlen(...)->bindTo(new stdClass);
$function = new ReflectionFunction($bound);
var_dump($function->getClosureThis(), $function->getClosureScopeClass(), $bound('abc'));
--EXPECT--
NULL
NULL
int(3)

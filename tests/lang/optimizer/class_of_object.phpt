--TEST--
get_class() of variables, references, temporaries and what is no object
--FILE--
<?php
class Noisy { function __destruct() { echo "gone\n"; } }
function name_of($value) { try { return get_class($value); } catch (TypeError $e) { return $e->getMessage(); } }
$object = new stdClass;
$alias = &$object;
echo get_class($alias), "\n", get_class(new Noisy), "\n", name_of(fn() => 1), "\n", name_of('stdClass'), "\n", name_of(null), "\n";
$object = new Noisy;
$object = get_class($object);
echo $object, "\n";
--EXPECT--
stdClass
gone
Noisy
Closure
get_class(): Argument #1 ($object) must be of type object, string given
get_class(): Argument #1 ($object) must be of type object, null given
gone
Noisy

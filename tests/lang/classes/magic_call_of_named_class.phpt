--TEST--
A callable that names an ancestor reaches that ancestor's __call()
--FILE--
<?php
error_reporting(E_ALL & ~E_DEPRECATED);
class Base { function __call($name, $arguments) { return "Base $name " . static::class . json_encode($arguments); } }
class Decorated extends Base {
    function __call($name, $arguments) { return '<' . call_user_func_array(['parent', $name], $arguments) . '>'; }
    function named() { return [call_user_func(['Base', 'one']), Closure::fromCallable(['Base', 'two'])(2), array_map(['Base', 'three'], [3])[0]]; }
}
class Last extends Decorated {}
foreach ([new Decorated, new Last] as $object) echo $object->missing(1, 2), "\n", implode("\n", $object->named()), "\n";
--EXPECT--
<Base missing Decorated[1,2]>
Base one Decorated[]
Base two Decorated[2]
Base three Decorated[3]
<Base missing Last[1,2]>
Base one Last[]
Base two Last[2]
Base three Last[3]

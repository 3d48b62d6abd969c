--TEST--
what is callable depends on the scope, and each refusal has its reason
--FILE--
<?php
class K { private function secret() { return 'secret'; } static function make() { return static::class; } function own() {}
    function expose() { return Closure::fromCallable([$this, 'secret']); } }
class L extends K { static function forward() { return forward_static_call('K::make') . call_user_func('K::make'); } }
class Any { function __call($name, $args) { $args[0]++; return $name; } }
$n = 1; echo (new K)->expose()(), L::forward(), call_user_func_array([new Any, 'thing'], [&$n]), $n, "\n";
foreach (['nothing', 'K::own', [new K, 'secret'], ['K', 'absent'], ['Absent', 'a'], [1, 2], [1], 1.5] as $callback) {
    try { array_map($callback, []); } catch (TypeError $e) { echo strstr($e->getMessage(), ', '), "\n"; }
    try { $callback(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
secretLKthing2
, function "nothing" not found or invalid function name
Call to undefined function nothing()
, non-static method K::own() cannot be called statically
Non-static method K::own() cannot be called statically
, cannot access private method K::secret()
Call to private method K::secret() from global scope
, class K does not have a method "absent"
Call to undefined method K::absent()
, class "Absent" not found
Class "Absent" not found
, first array member is not a valid class name or object
First array member is not a valid class name or object
, array callback must have exactly two members
Array callback must have exactly two elements
, no array or string given
Value of type float is not callable

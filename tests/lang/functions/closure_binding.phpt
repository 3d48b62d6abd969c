--TEST--
bound copies have their own statics, and impossible bindings warn
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
class Safe { private $code = 7; function method() {} }
$peek = function () { static $calls = 0; return $this->code . ++$calls; };
$bound = $peek->bindTo(new Safe, Safe::class); $bound(); $copy = clone $bound;
echo $bound(), ' ', $copy(), ' ', $peek->call(new Safe), "\n";
$bound->bindTo(null); (static fn() => 1)->bindTo(new Safe); $peek->bindTo(null, 'stdClass'); $peek->bindTo(null, 'Absent');
$safe = new Safe; $safe->method(...)->bindTo(new stdClass);
var_dump($safe->method(...) == $safe->method(...), $bound == $copy, strlen(...));
--EXPECT--
72 72 71
Cannot unbind $this of closure using $this, this will be an error in PHP 9
Cannot bind an instance to a static closure, this will be an error in PHP 9
Cannot bind closure to scope of internal class stdClass, this will be an error in PHP 9
Class "Absent" not found
Cannot bind method Safe::method() to object of class stdClass, this will be an error in PHP 9
bool(true)
bool(false)
object(Closure)#8 (2) {
  ["function"]=>
  string(6) "strlen"
  ["parameter"]=>
  array(1) {
    ["$string"]=>
    string(10) "<required>"
  }
}

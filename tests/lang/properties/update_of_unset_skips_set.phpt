--TEST--
Without __get(), a compound assignment to an unset property does not call __set()
--FILE--
<?php
set_error_handler(fn($level, $message) => print "$message\n");
class Counter {
    public $plain = 1;
    public int $typed = 1;
    function __set($name, $value) { echo "set $name\n"; }
}
$counter = new Counter;
unset($counter->plain, $counter->typed);
$counter->plain += 2;
try { $counter->typed++; } catch (Error $e) { echo $e->getMessage(), "\n"; }
var_dump($counter);
--EXPECT--
Undefined property: Counter::$plain
Typed property Counter::$typed must not be accessed before initialization
object(Counter)#2 (1) {
  ["plain"]=>
  int(2)
  ["typed"]=>
  uninitialized(int)
}

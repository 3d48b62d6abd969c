--TEST--
A generator and a fiber tell where they stand
--FILE--
<?php
function inner() { yield 1; }
function outer() { yield from inner(); }
$generator = outer();
$generator->current();
$reflection = new ReflectionGenerator($generator);
var_dump($reflection->getFunction()->name, $reflection->getExecutingLine(), array_column($reflection->getTrace(), 'function'));
$fiber = new Fiber(function () {
    Fiber::suspend();
});
$fiber->start();
var_dump((new ReflectionFiber($fiber))->getExecutingLine());
--EXPECT--
string(5) "outer"
int(3)
array(2) {
  [0]=>
  string(5) "inner"
  [1]=>
  string(5) "outer"
}
int(9)

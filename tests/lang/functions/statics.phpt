--TEST--
static variables belong to a function, a hierarchy, a trait's user or a closure
--FILE--
<?php
function tick() { static $n = 0; return ++$n; }
class A { static function tick() { static $n = 0; return ++$n; } } class B extends A {}
trait T { static function tick() { static $n = 0; return ++$n; } } class C { use T; } class D { use T; }
$make = fn() => function () { static $n = 0; return ++$n; }; $x = $make(); $y = $make();
echo tick(), tick(), A::tick(), B::tick(), C::tick(), D::tick(), $x(), $x(), $y();
--EXPECT--
121211121

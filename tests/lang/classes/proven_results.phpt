--TEST--
A returned object is checked unless its declaration settles it
--FILE--
<?php
interface Shape {}
class Circle implements Shape {}
class Holder {
    public Circle|stdClass $either;
    public object $any;
    public ?Circle $circle = null;
    function either(): Circle { return $this->either; }
    function any(): Circle { return $this->any; }
    function circle(): Circle { return $this->circle; }
    function both(): Circle&Countable { return new Circle; }
    function itself(): Shape { return $this; }
    function made(): static { return new Holder; }
}
class Heir extends Holder {}
$holder = new Heir;
$holder->either = $holder->any = new stdClass;
foreach (['either', 'any', 'circle', 'both', 'itself', 'made'] as $method) {
    try { $holder->$method(); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
Holder::either(): Return value must be of type Circle, stdClass returned
Holder::any(): Return value must be of type Circle, stdClass returned
Holder::circle(): Return value must be of type Circle, null returned
Holder::both(): Return value must be of type Circle&Countable, Circle returned
Holder::itself(): Return value must be of type Shape, Heir returned
Holder::made(): Return value must be of type Heir, Holder returned

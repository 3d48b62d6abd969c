--TEST--
A reset keeps the readonly properties that are final, or in a final class
--FILE--
<?php
class Open
{
    public $other;
    function __construct(public readonly int $plain = 1, final public readonly int $sealed = 2) {}
}
class Child extends Open {}
final class Last extends Open {}

foreach ([new Open, new Child, new Last] as $object) {
    (new ReflectionObject($object))->resetAsLazyGhost($object, fn() => null);
    echo json_encode(get_mangled_object_vars($object)), "\n";
}
--EXPECT--
{"sealed":2}
{"sealed":2}
{"plain":1,"sealed":2}

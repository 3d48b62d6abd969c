--TEST--
Reflection says why it cannot reach a member
--FILE--
<?php
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

abstract class Base
{
    static int $late;
    public $in { set {} }
    public $out { get => 1; }
    abstract function missing();
    function present() {}
}
class Child extends Base { function missing() {} }

attempt(fn() => (new ReflectionProperty('Base', 'in'))->getRawValue(new Child));
attempt(fn() => (new ReflectionProperty('Base', 'out'))->setRawValue(new Child, 1));
attempt(fn() => (new ReflectionClass('Child'))->getStaticPropertyValue('late'));
attempt(fn() => (new ReflectionMethod('Base', 'missing'))->invoke(1));
attempt(fn() => (new ReflectionMethod('Base', 'present'))->invoke(1));
attempt(function () { $reference = &Base::$late; });

$generator = new ReflectionGenerator((fn() => yield)());
$fiber = new ReflectionFiber(new Fiber('time'));
foreach ([$generator, $fiber, (new WeakMap)->getIterator()] as $object)
    attempt(fn() => @$object->note = 1);
--EXPECT--
Error: Property Child::$in is write-only
Error: Property Child::$out is read-only
Error: Typed property Child::$late must not be accessed before initialization
ReflectionException: Trying to invoke abstract method Base::missing()
TypeError: ReflectionMethod::invoke(): Argument #1 ($object) must be of type ?object, int given
Error: Cannot access uninitialized non-nullable property Base::$late by reference
1
1
1

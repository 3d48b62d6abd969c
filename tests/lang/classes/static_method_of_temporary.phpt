--TEST--
A static method called on a temporary object releases that first
--FILE--
<?php
class Base
{
    static function name(): string { return static::class; }
    static function make(): static { return new static; }
    static function other(): static { return new Base; }
    function __destruct() { echo "gone "; }
}
class Child extends Base {}

$holder = new stdClass;
$holder->kept = new Child;
for ($turn = 0; $turn < 3; $turn++) {
    echo $holder->kept->name(), ' ', Child::make()->name(), "\n";
}
unset($holder);
echo "\n";
foreach (['Base', 'Child', 'Child'] as $class) {
    try {
        echo get_debug_type($class::other()), "\n";
    } catch (TypeError $error) {
        echo $error->getMessage(), "\n";
    }
    unset($error);
}
echo get_debug_type(new class extends ArrayObject {}), "\n";
--EXPECT--
Child gone Child
Child gone Child
Child gone Child
gone 
gone Base
gone Base::other(): Return value must be of type Child, Base returned
gone Base::other(): Return value must be of type Child, Base returned
ArrayObject@anonymous

--TEST--
A pair that is called again finds the same method, object and class as the first time
--FILE--
<?php
class Base
{
    public static function name() { return static::class; }
    public function own() { return 'own of ' . static::class; }
    private static function hidden() { return 'hidden'; }
    public function __destruct() { echo '[freed] '; }
    public function fromInside() { return call_user_func(['Base', 'name']) . '/' . ['Base', 'name']() . '/' . call_user_func(['Base', 'hidden']); }
}
class Child extends Base {}
trait Mixin { public static function name() { return 'trait'; } }

function call(array $pair)
{
    try {
        return $pair() . ' ' . call_user_func($pair);
    } catch (Error $error) {
        return $error->getMessage();
    }
}

function turn()
{
    $child = new Child;
    echo [new Child, 'own'](), "\n", call_user_func([new Base, 'own']), "\n";
    foreach ([['Base', 'name'], ['Child', 'name'], ['\child', 'name'], [$child, 'name'], [$child, 'own'], ['Child', 'own'],
              ['Base', 'hidden'], ['Missing', 'name']] as $pair) {
        echo call($pair), "\n";
    }
    echo $child->fromInside(), "\n", ['Mixin', 'name'](), "\n";
}
turn();
turn();
--EXPECTF--
[freed] own of Child
[freed] own of Base
Base Base
Child Child
Child Child
Child Child
own of Child own of Child
Non-static method Base::own() cannot be called statically
Call to private method Base::hidden() from global scope
Class "Missing" not found
Child/Base/hidden

Deprecated: Calling static trait method Mixin::name is deprecated, it should only be called on a class using the trait in %s on line %d
trait
[freed] [freed] own of Child
[freed] own of Base
Base Base
Child Child
Child Child
Child Child
own of Child own of Child
Non-static method Base::own() cannot be called statically
Call to private method Base::hidden() from global scope
Class "Missing" not found
Child/Base/hidden

Deprecated: Calling static trait method Mixin::name is deprecated, it should only be called on a class using the trait in %s on line %d
trait
[freed] 
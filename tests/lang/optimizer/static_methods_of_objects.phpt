--TEST--
A static method that is called on an object gets that object's class, and no $this
--FILE--
<?php
class Base
{
    public static function name($suffix = '') { return static::class . $suffix . (isset($this) ? ' with this' : ''); }
    private static function secret() { return 'secret of Base for ' . static::class; }
    public function inside() { return $this->name() . ' ' . $this->name('!') . ' ' . $this->secret(); }
}
class Child extends Base { public function secret() { return 'secret of Child'; } }

function outside($object, &$reference)
{
    echo $object->name(), ' ', $reference->name('?'), ' ', (clone $object)->name(), ' ', $object->inside(), ' ';
    try {
        echo $object->secret(), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
foreach ([new Base, new Child, new Base, new Child] as $object) {
    outside($object, $object);
}

class Wrapper extends IteratorIterator { private function label() {} }
class First extends EmptyIterator { public static function label() { return 'first'; } }
class Second extends EmptyIterator { public static function label() { return 'second'; } }
foreach ([new First, new Second] as $inner) {
    $wrapper = new Wrapper($inner);
    try {
        echo $wrapper->label(), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
Base Base? Base Base Base! secret of Base for Base Call to private method Base::secret() from global scope
Child Child? Child Child Child! secret of Base for Child secret of Child
Base Base? Base Base Base! secret of Base for Base Call to private method Base::secret() from global scope
Child Child? Child Child Child! secret of Base for Child secret of Child
Call to private method Wrapper::label() from global scope
Call to private method Wrapper::label() from global scope

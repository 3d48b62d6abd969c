--TEST--
$this in a closure may be missing, or of another class than the scope
--FILE--
<?php
class Loose { public ?object $item = null; function name() { return 'loose'; } }
class Strict { public ?ArrayObject $item = null; function name() { return 'strict'; } }
$store = function ($item) { $this->item = $item; return $this->name() . ' ' . $this?->item::class; };
foreach ([new Loose, new Strict, new Loose, null] as $holder) {
    foreach ([new stdClass, new ArrayObject] as $item) {
        try { echo $store->bindTo($holder, Strict::class)($item), "\n"; } catch (Error $e) { echo $e->getMessage(), "\n"; }
    }
}
try { $this->name(print 'never'); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
loose stdClass
loose ArrayObject
Cannot assign stdClass to property Strict::$item of type ?ArrayObject
strict ArrayObject
loose stdClass
loose ArrayObject
Using $this when not in object context
Using $this when not in object context
Using $this when not in object context

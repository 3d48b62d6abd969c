--TEST--
A call that has reached __call() or __callStatic() once finds the right one again
--FILE--
<?php
class Magic {
    function __construct(public $tag = '') {}
    function __destruct() { echo $this->tag; }
    function __call($name, $arguments) { return static::class . "->$name" . json_encode($arguments); }
    static function __callStatic($name, $arguments) { return static::class . "::$name" . json_encode($arguments); }
    private function hidden() { return 'hidden'; }
    function inside($other) { return $other->hidden(); }
    static function relay() { return static::missing() . self::missing(); }
}
class Child extends Magic {}
class Lazy { function __call($name, $arguments) { yield $name => $this::class; } }
class Host extends Magic {
    function through() { return fn() => Magic::missing(1); }
    static function without() { return fn() => Magic::missing(1); }
}
function outside($object) { return $object->hidden(); }
function lazily() { $lazy = new Lazy; return $lazy->items(); }
for ($turn = 0; $turn < 3; $turn++) {
    $child = new Child;
    echo outside($child), ' ', $child->inside($child), ' ', $child->missing($turn, name: 1), ' ', $child->missing(...[1, 2]), "\n";
    echo (new Magic('gone '))->temporary($turn), ' ', Child::relay(), ' ', Child::hidden($turn), "\n";
    echo Host::without()(), ' ', (new Host)->through()(), ' ', json_encode(iterator_to_array(lazily())), "\n";
    $closure = $child->later(...);
    try { $child->abandoned(throw new Exception); } catch (Exception) {}
    unset($child);
    echo $closure(), "\n";
}
--EXPECT--
Child->hidden[] hidden Child->missing{"0":0,"name":1} Child->missing[1,2]
gone Magic->temporary[0] Child::missing[]Child::missing[] Child::hidden[0]
Magic::missing[1] Host->missing[1] {"items":"Lazy"}
Child->later[]
Child->hidden[] hidden Child->missing{"0":1,"name":1} Child->missing[1,2]
gone Magic->temporary[1] Child::missing[]Child::missing[] Child::hidden[1]
Magic::missing[1] Host->missing[1] {"items":"Lazy"}
Child->later[]
Child->hidden[] hidden Child->missing{"0":2,"name":1} Child->missing[1,2]
gone Magic->temporary[2] Child::missing[]Child::missing[] Child::hidden[2]
Magic::missing[1] Host->missing[1] {"items":"Lazy"}
Child->later[]

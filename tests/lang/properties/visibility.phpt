--TEST--
private and protected properties, shadowing and set visibility
--FILE--
<?php
class A { private $p = 'a'; protected $q = 'q'; public private(set) array $list = []; public readonly int $id;
    function __construct() { $this->id = 1; }
    function p() { return $this->p; } function vars() { return get_object_vars($this); } }
class B extends A { public $p = 'b'; public static private(set) int $count = 0; }
$b = new B;
echo $b->p, $b->p(), json_encode($b->vars()), json_encode(get_object_vars($b)), "\n";
foreach ([fn() => $b->q, fn() => $b->list = [], fn() => $b->list[] = 1, fn() => $b->id++, fn() => B::$count = 1,
    fn() => B::$count++, function () use ($b) { unset($b->id); }, fn() => $b->{"\0x"}] as $attempt)
    try { $attempt(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
ba{"p":"a","q":"q","list":[],"id":1}{"list":[],"id":1,"p":"b"}
Cannot access protected property B::$q
Cannot modify private(set) property A::$list from global scope
Cannot indirectly modify private(set) property A::$list from global scope
Cannot modify readonly property A::$id
Cannot modify private(set) property B::$count from global scope
Cannot indirectly modify private(set) property B::$count from global scope
Cannot unset readonly property A::$id
Cannot access property starting with "\0"

--TEST--
one instruction serves several classes and scopes
--FILE--
<?php
trait Reads { function read($o) { return $o->p ?? 'hidden'; } }
class A { use Reads; private $p = 'a'; } class B { use Reads; public $x; private $p = 'b'; }
class C { public $p = 'c'; } class D { function __isset($n) { return true; } function __get($n) { return 'magic'; } }
$gone = new C; unset($gone->p);
for ($i = 0; $i < 2; $i++) { foreach ([new A, new B] as $reader) foreach ([new A, new B, new C, new D, $gone] as $o) echo $reader->read($o), " "; echo "\n"; }
class Typed { public int $n; public ?C $c = null; public readonly int $once; function set($v) { $this->once = $v; } }
foreach ([[1, new C], ["2", null], [1, new D], ["x", null]] as [$n, $c])
    try { $t = new Typed; $t->n = $n; $t->c = $c; $t->set(1); var_dump($t->n); $t->set(2); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
a hidden c magic hidden hidden b c magic hidden 
a hidden c magic hidden hidden b c magic hidden 
int(1)
Cannot modify readonly property Typed::$once
int(2)
Cannot modify readonly property Typed::$once
Cannot assign D to property Typed::$c of type ?C
Cannot assign string to property Typed::$n of type int

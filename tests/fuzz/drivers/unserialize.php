<?php
// A class of each kind that unserialize() treats in a way of its own. What comes out must be safe to use.
class P { public $a; protected $b; private $c; }
class T { public int $i = 0; public ?T $t = null; public readonly array $r; public int|float $n; }
#[AllowDynamicProperties] class W { public $a; function __wakeup() { $this->a = null; } }
#[AllowDynamicProperties] class D { function __destruct() { foreach ($this as $name => $_) unset($this->$name); } }
class U { public $a; function __unserialize($a) { $this->a = $a; } function __serialize() { return (array) $this->a; } }
class S implements Serializable {
    public $a;
    function unserialize($text) { $this->a = unserialize($text); }
    function serialize() { return ''; }
}
enum E { case A; case B; }

function attempt(callable $action) {
    try { return $action(); } catch (Throwable) { return null; }
}

$text = file_get_contents('php://input');
attempt(fn() => unserialize($text, ['allowed_classes' => false, 'max_depth' => 4]));
$value = attempt(fn() => unserialize($text));
attempt(fn() => unserialize(serialize($value)));
attempt(fn() => json_encode($value));
if (is_object($value)) {
    attempt(fn() => (array) clone $value);
    attempt(fn() => "$value");
    attempt(fn() => $value->format('c'));
    attempt(fn() => iterator_count(new LimitIterator(new IteratorIterator($value), 0, 3)));
}
unset($value);
gc_collect_cycles();

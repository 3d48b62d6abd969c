--TEST--
A heap is not restored while a fiber is suspended in a change to it
--FILE--
<?php
class Pausing extends SplMinHeap {
    public $held, $pauses = false;
    protected function compare($a, $b): int { if ($this->pauses && Fiber::getCurrent()) Fiber::suspend(); return strcmp($b, $a); }
}
class Starter {
    function __construct(private Fiber $fiber) {}
    function __destruct() { $this->fiber->start(); }
}
$heap = new Pausing;
foreach (range(10, 40) as $number) $heap->insert("item $number");
$fiber = new Fiber(function () use ($heap) { $heap->pauses = true; $heap->insert('item ' . count([])); });
$heap->held = new Starter($fiber);
try {
    $heap->__unserialize([['held' => null], ['flags' => 0, 'heap_elements' => ['late']]]);
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}
try {
    while (!$heap->isEmpty()) $heap->extract();
} catch (RuntimeException $e) {
    echo $e->getMessage(), "\n";
}
$heap->pauses = false;
$fiber->resume();
var_dump(count($heap), $heap->top());
--EXPECT--
Invalid serialization data for Pausing object
Heap cannot be changed when it is already being modified.
int(32)
string(6) "item 0"

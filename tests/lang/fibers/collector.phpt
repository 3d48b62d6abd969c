--TEST--
destructors may suspend while a fiber unwinds or collects, and the collector goes on
--FILE--
<?php
class Pause { public $self; function __construct(public $name) {}
    function __destruct() { $GLOBALS['paused'][] = Fiber::getCurrent(); Fiber::suspend(); echo $this->name, "\n"; } }
$fiber = new Fiber(function () {
    try { max([new stdClass], new Pause('unwound'), throw new Exception('caught')); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
    $cycle = new Pause('collected'); $cycle->self = $cycle; unset($cycle);
    gc_collect_cycles();
    echo "not held up\n";
});
$fiber->start(); $copy = $fiber; unset($copy); gc_collect_cycles();
while ($paused) array_shift($paused)->resume();
--EXPECT--
unwound
caught
not held up
collected

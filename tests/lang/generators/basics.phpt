--TEST--
yield, send, throw and return
--FILE--
<?php
function talk() { try { $got = yield 'k' => 1; echo $got; yield 2; } catch (Exception $e) { yield $e->getMessage(); } return 'end'; }
$g = talk(); echo $g->key(), $g->current(), $g->send("sent"), $g->throw(new Exception("thrown")); $g->next(); echo $g->getReturn(), "\n";
function &by_reference(array &$a) { foreach ($a as &$v) yield $v; }
$a = [1, 2]; foreach (by_reference($a) as &$v) $v *= 2; echo json_encode($a), "\n";
function pending() { echo max(yield 1, yield 2); }
$g = pending(); $g->send(3); $g->send(4);
--EXPECT--
k1sent2thrownend
[2,4]
4

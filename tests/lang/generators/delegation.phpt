--TEST--
yield from arrays, iterators and long chains of generators
--FILE--
<?php
function inner() { yield 1; return 'result'; }
function outer() { echo yield from inner(); yield from ['k' => 2]; yield from new ArrayIterator([3]); }
foreach (outer() as $k => $v) echo " $k=$v ";
function chain($n) { if ($n) yield from chain($n - 1); yield $n; }
$sum = 0; foreach (chain(30000) as $v) $sum += $v; echo $sum;
--EXPECT--
0=1 result k=2  0=3 450015000

--TEST--
Heaps order floats, among ints and infinities
--FILE--
<?php
foreach ([new SplMinHeap, new SplMaxHeap] as $heap) {
    foreach ([2.5, -INF, 1, 0.25, INF, -3.5, 2.5, 7] as $number) $heap->insert($number);
    echo implode(' ', iterator_to_array($heap, false)), "\n";
}
--EXPECT--
-INF -3.5 0.25 1 2.5 2.5 7 INF
INF 7 2.5 2.5 1 0.25 -3.5 -INF

--TEST--
=== tells arrays apart by their size, or else by their elements
--FILE--
<?php
function same($left, $right) { return ($left === $right ? 'y' : 'n') . ($left !== [] ? 'y' : 'n') . (array_values($left) === array_values($right) ? 'y' : 'n'); }
$emptied = [1];
unset($emptied[0]);
$odd = [NAN];
foreach ([[[], []], [$emptied, []], [[1], []], [[1], [1, 2]], [range(1, 2), [1, 2]], [[1], ['1']], [$odd, $odd], [['a' => 1], [1]]] as [$left, $right])
    echo same($left, $right), "\n";
--EXPECT--
yny
yny
nyn
nyn
yyy
nyn
yyy
nyy

--TEST--
lists with keys, nesting, gaps and references
--FILE--
<?php
[$a, [, $b], $c] = [1, [2, 3], 4]; echo $a, $b, $c, "\n";
['k' => $k, 7 => ['n' => $n]] = [7 => ['n' => 'deep'], 'k' => 'key']; echo $k, $n, "\n";
$source = [1, [2]]; [&$x, [&$y]] = $source; $x = 10; $y = 20; echo json_encode($source), "\n";
foreach ([[1, 2], [3, 4]] as [$l, $r]) echo $l * $r, " ";
[$none] = null; var_dump($none);
--EXPECT--
134
keydeep
[10,[20]]
2 12 NULL

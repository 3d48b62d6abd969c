--TEST--
a local is read when its operator runs, and subexpressions before any fetch
--FILE--
<?php
function say($x) { echo $x, " "; return $x; }
$a = 1; echo $a + $a++, "\n";
$a = 1; echo $a + $a + $a++, "\n";
$a = "x"; echo $a . ($a = "y") . $a, "\n";
$m[say("one")][say("two")] = say("three"); echo json_encode($m), "\n";
$i = 0; $l = []; $l[$i++] = $i++; echo json_encode($l), "\n";
$self = [1]; $self[1][0] = $self; echo json_encode($self), "\n";
[$p, $q] = [1, 2]; [$p, $q] = [$q, $p]; echo "$p$q\n";
--EXPECT--
3
3
yyy
one two three {"one":{"two":"three"}}
[1]
[1,[[1]]]
21

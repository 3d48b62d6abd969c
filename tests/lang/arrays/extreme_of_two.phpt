--TEST--
Which of two equal or unordered values min() and max() give
--FILE--
<?php
foreach ([['1', 1], [1, 1.0], [null, 0], ['a', true], [0, NAN], [NAN, 0], [1, 2]] as [$first, $second])
    echo var_export(min($first, $second), true), ' ', var_export(max($first, $second), true), "\n";
var_dump(min('1', 1, 1.0), min(['1', 1]));
--EXPECT--
1 '1'
1.0 1
0 NULL
true 'a'
NAN NAN
0 0
1 2
string(1) "1"
string(1) "1"

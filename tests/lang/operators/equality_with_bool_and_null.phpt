--TEST--
== with a bool compares truth, and so it does with null, but for strings
--FILE--
<?php
$values = [null, false, true, 0, 1, -1, 0.0, 0.5, "", "0", "a", str_repeat("0", 2), [], [0], range(0, 1), new stdClass];
$same = fn($value) => $value;
foreach ($values as $value) {
    echo str_pad(json_encode($value), 8);
    echo (int)($value == null), (int)($value == false), (int)($value == true), (int)(null != $value), " ";
    foreach ([null, false, true] as $other) {
        echo (int)($value == $other), (int)($other == $value), (int)($same($value) == $same($other)), " ";
    }
    echo "|\n";
}
--EXPECT--
null    1100 111 111 000 |
false   1100 111 111 000 |
true    0011 000 000 111 |
0       1100 111 111 000 |
1       0011 000 000 111 |
-1      0011 000 000 111 |
0       1100 111 111 000 |
0.5     0011 000 000 111 |
""      1100 111 111 000 |
"0"     0101 000 111 000 |
"a"     0011 000 000 111 |
"00"    0011 000 000 111 |
[]      1100 111 111 000 |
[0]     0011 000 000 111 |
[0,1]   0011 000 000 111 |
{}      0011 000 000 111 |

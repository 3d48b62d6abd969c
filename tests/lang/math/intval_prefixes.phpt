--TEST--
intval() knows the prefixes 0x, 0b and 0, but not 0o
--FILE--
<?php
foreach (['0x1f', '0b11', '-0B11', ' +0b1', '0b2', '017', '0o17', '-0O17'] as $text)
    echo "$text: ", implode(' ', array_map(fn($base) => intval($text, $base), [0, 2, 8, 16])), "\n";
--EXPECT--
0x1f: 31 0 0 31
0b11: 3 3 0 2833
-0B11: -3 -3 0 -2833
 +0b1: 1 1 0 177
0b2: 0 0 0 178
017: 15 1 15 23
0o17: 0 0 0 0
-0O17: 0 0 0 0

--TEST--
strcasecmp() finds a difference at any position of any length
--FILE--
<?php
for ($length = 1; $length <= 25; $length++) {
    $lower = substr('abcdefghijklmnopqrstuvwxy', 0, $length);
    $upper = strtoupper($lower);
    echo strcasecmp($lower, $upper), strcasecmp($lower, $upper . 'a') <=> 0, ' ';
    for ($at = 0; $at < $length; $at++)
        echo strcasecmp(substr_replace($lower, 'z', $at, 1), $upper) <=> 0;
    echo "\n";
}
--EXPECT--
0-1 1
0-1 11
0-1 111
0-1 1111
0-1 11111
0-1 111111
0-1 1111111
0-1 11111111
0-1 111111111
0-1 1111111111
0-1 11111111111
0-1 111111111111
0-1 1111111111111
0-1 11111111111111
0-1 111111111111111
0-1 1111111111111111
0-1 11111111111111111
0-1 111111111111111111
0-1 1111111111111111111
0-1 11111111111111111111
0-1 111111111111111111111
0-1 1111111111111111111111
0-1 11111111111111111111111
0-1 111111111111111111111111
0-1 1111111111111111111111111

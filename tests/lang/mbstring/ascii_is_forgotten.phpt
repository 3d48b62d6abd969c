--TEST--
A string that was found to be ASCII is looked at again once it changes
--FILE--
<?php
function describe($text) { echo mb_strlen($text), " ", bin2hex(mb_substr($text, -2, 1)), " ", (int) mb_check_encoding($text), "\n"; }
foreach ([3, 15, 16, 40] as $length) {
    $text = str_repeat("a", $length);
    describe($text);
    $text .= "é";
    describe($text);
    $text[$length] = "x";
    describe($text);
    $text[$length + 1] = "y";
    describe($text);
}
--EXPECT--
3 61 1
4 61 1
5 78 0
5 78 1
15 61 1
16 61 1
17 78 0
17 78 1
16 61 1
17 61 1
18 78 0
18 78 1
40 61 1
41 61 1
42 78 0
42 78 1

--TEST--
Numbers keep their text, and results are read back from theirs
--INI--
phtml.dialect=fi
display_errors=0
--FILE--
<?
echo 00.50, " ", 5., " ", 99999999999999999999; echo " ", 99999999999999999999 + 0, "\n";
echo 9223372036854775807 + 1, " ", (9223372036854775807 + 1) / -1, " ", 5 % 0; echo "\n";
echo -1.5, " ", -1.5 * 2, " ", 7.5 % 2; echo " ", GetType(7.5 % 2), " ", 1 / 0.5; echo "\n";
$a = 4; echo -$a, ~$a, $a, -"abc", !4 % 2; echo " ", -1 & 3, " ", 2 * 3 | 4 + 1; echo "\n";
$d = 0.0; $d += 0.00000000004; $d += 0.00000000004; echo $d, "\n";
$x = 1; $x = "3" * 2; $x = $a++; $new -= 3; $k[-1] += -2; echo $x, $a, $new, $k[-1], "\n";
$e[1] = 6; $e[1] &= 3; $e[2]++; echo $e[1], $e[2], "[", "" - "x", "]\n";
if(0.5) { echo "true"; } elseif(0.5 && 0.5) { echo "only by &&\n"; }
>
--EXPECT--
0.50 5. 99999999999999999999 9223372036854775807
-9223372036854775808 -9223372036854775808 undefined
-1.5000000000 -3.0000000000 1 double undefined
-4-54-30 -1 14
0.0000000001
153-2
21[]
only by &&

--TEST--
arithmetic gives the same for constants, locals, temporaries and references
--FILE--
<?php
function id($x) { return $x; }
foreach ([[7, 2], [7.5, 2], [-7, 2], [PHP_INT_MAX, 2], ["7", "2"], [6, 3], [1, 64]] as [$a, $b]) {
    $r = &$a;
    echo json_encode([$a + $b, $r - $b, id($a) * id($b), $a / $b, (int) $a % $b, $b ** 2, (int) $a << $b, (int) $a >> $b, $a <=> $b, -$a]), "\n";
    unset($r);
}
echo json_encode([7 + 2, 7 / 2, 7 % 2, 2 ** -1, 6 & 3, 6 | 3, 6 ^ 3, ~6, "ab" ^ "  ", PHP_INT_MAX + 1]), "\n";
foreach (['/', '%'] as $operator) try { eval("return 1 $operator 0;"); } catch (DivisionByZeroError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
[9,5,14,3.5,1,4,28,1,1,-7]
[9.5,5.5,15,3.75,1,4,28,1,1,-7.5]
[-5,-9,-14,-3.5,-1,4,-28,-2,-1,7]
[9.223372036854776e+18,9223372036854775805,1.8446744073709552e+19,4.611686018427388e+18,1,4,-4,2305843009213693951,1,-9223372036854775807]
[9,5,14,3.5,1,4,28,1,1,-7]
[9,3,18,2,0,9,48,0,1,-6]
[65,-63,64,0.015625,1,4096,0,0,-1,-1]
[9,3.5,1,0.5,2,7,5,-7,"AB",9.223372036854776e+18]
Division by zero
Modulo by zero

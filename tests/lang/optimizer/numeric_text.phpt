--TEST--
Operators take numeric strings, and updates give their results
--FILE--
<?php
function attempt(callable $operation) {
    try { return var_export($operation(), true); } catch (Error $error) { return get_class($error); }
}
set_error_handler(function () { echo '!'; });
foreach (['12', '007', ' 3', '4 ', '2.5', '1e2', '0', '9223372036854775807', '9223372036854775808', '5 apples', ''] as $text) {
    foreach ([3, '2', 0.5] as $other) {
        echo implode(' ', array_map('attempt', [fn () => $text + $other, fn () => $other - "$text", fn () => strrev(strrev($text)) * $other,
            fn () => $other / $text, fn () => $text % 5, fn () => $text ** 2, fn () => $text << 1, fn () => bin2hex($text | $other)])), "\n";
    }
}
final class Stack {
    private int $top = PHP_INT_MIN + 1;
    static $depth = 1;
    function drop() { return $this->top--; }
}
function update(array $counts, $step) {
    $shared = $counts;
    $sum = 1;
    echo json_encode([$counts['a']++, ++$counts['a'], $counts[0]--, --$counts[0], $counts['new']++, ++$counts['text'], $counts, $shared]), "\n";
    echo json_encode([$sum += $step, $sum -= 0.5, $sum += $step, Stack::$depth--, --Stack::$depth]), "\n";
}
update(['a' => 1, 0 => 5, 'text' => '9'], 2);
update(['a' => PHP_INT_MAX, 0 => 0.5, 'text' => null], PHP_INT_MAX);
$stack = new Stack;
echo attempt($stack->drop(...)), ' ', attempt($stack->drop(...)), "\n";
--EXPECT--
15 -9 36 0.25 2 144 24 '3135'
14 -10 24 0.16666666666666666 2 144 24 '3332'
!12.5 -11.5 6.0 0.041666666666666664 2 144 24 '3132'
10 -4 21 0.42857142857142855 2 49 14 '37'
9 -5 14 0.2857142857142857 2 49 14 '323037'
!7.5 -6.5 3.5 0.07142857142857142 2 49 14 '37'
6 0 9 1 3 9 6 '33'
5 -1 6 0.6666666666666666 3 9 6 '3233'
!3.5 -2.5 1.5 0.16666666666666666 3 9 6 '33'
7 -1 12 0.75 4 16 8 '37'
6 -2 8 0.5 4 16 8 '3620'
!4.5 -3.5 2.0 0.125 4 16 8 '34'
!!!5.5 0.5 7.5 1.2 2 6.25 4 '33'
!!4.5 -0.5 5.0 0.8 2 6.25 4 '322e35'
!!!!3.0 -2.0 1.25 0.2 2 6.25 4 '32'
103.0 -97.0 300.0 0.03 0 10000.0 200 '313033'
102.0 -98.0 200.0 0.02 0 10000.0 200 '336532'
!100.5 -99.5 50.0 0.005 0 10000.0 200 '313030'
3 3 0 DivisionByZeroError 0 0 0 '33'
2 2 0 DivisionByZeroError 0 0 0 '32'
!0.5 0.5 0.0 DivisionByZeroError 0 0 0 '30'
9.223372036854776E+18 -9223372036854775804 2.7670116110564327E+19 3.2526065174565133E-19 2 8.507059173023462E+37 -2 '39323233333732303336383534373735383037'
9.223372036854776E+18 -9223372036854775805 1.8446744073709552E+19 2.168404344971009E-19 2 8.507059173023462E+37 -2 '3b323233333732303336383534373735383037'
!9.223372036854776E+18 -9.223372036854776E+18 4.611686018427388E+18 5.421010862427522E-20 2 8.507059173023462E+37 -2 '39323233333732303336383534373735383037'
9.223372036854776E+18 -9.223372036854776E+18 2.7670116110564327E+19 3.2526065174565133E-19 2 8.507059173023462E+37 -2 '39323233333732303336383534373735383037'
9.223372036854776E+18 -9.223372036854776E+18 1.8446744073709552E+19 2.168404344971009E-19 2 8.507059173023462E+37 -2 '3b323233333732303336383534373735383038'
!9.223372036854776E+18 -9.223372036854776E+18 4.611686018427388E+18 5.421010862427522E-20 2 8.507059173023462E+37 -2 '39323233333732303336383534373735383037'
!!!!!!!!8 -2 15 0.6 0 25 10 '37'
!!!!!!!7 -3 10 0.4 0 25 10 '37206170706c6573'
!!!!!!!!!5.5 -4.5 2.5 0.1 0 25 10 '35'
TypeError TypeError TypeError TypeError TypeError TypeError TypeError TypeError
TypeError TypeError TypeError TypeError TypeError TypeError TypeError '32'
TypeError TypeError TypeError TypeError TypeError TypeError TypeError TypeError
![1,3,5,3,null,10,{"a":3,"0":3,"text":10,"new":1},{"a":1,"0":5,"text":"9"}]
[3,2.5,4.5,1,-1]
![9223372036854775807,9.223372036854776e+18,0.5,-1.5,null,1,{"a":9.223372036854776e+18,"0":-1.5,"text":1,"new":1},{"a":9223372036854775807,"0":0.5,"text":null}]
[9.223372036854776e+18,9.223372036854776e+18,1.8446744073709552e+19,-1,-3]
-9223372036854775807 TypeError

--TEST--
Overflows, negative divisors and whole floats give in a loop what they give once
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message] "; });
$pairs = [[PHP_INT_MAX, 2], [PHP_INT_MIN, -1], [7, -2], [-8, -2], [7.0, 2], [7, 2.0], [7.5, 2], [1e30, 3], [7, 0], [7, -0.0]];
foreach ($pairs as [$left, $right]) {
    foreach ([fn() => $left + $right, fn() => $left * $right, fn() => $left / $right, fn() => $left % $right,
        fn() => $left | $right, fn() => $left >> $right, fn() => $left %= $right, fn() => intdiv($left, $right)] as $use)
        try { echo var_export($use(), true), " "; } catch (Error $error) { echo $error::class, " "; }
    echo "\n";
}
$list = ["a", "b", "c"];
$list[floor(1.9)] .= "!";
$list[ceil(2.5)] = "d";
$half = 0.5;
echo $list[floor(1.5)], $list[$half], isset($list[round(7.2)]) ? "set" : "unset", json_encode($list), "\n";

for ($real = 0.5; $real < 3; $real++) echo $real, " ";
$alias = &$count;
for ($count = 0; $count < 3; $count++) echo $alias, " ";
foreach ([[1], "two", 3] as $count) echo json_encode($alias), " ";
echo "\n", json_encode([array_map("trim", [1, 2.5, true]), array_map("str_repeat", [7], ["2"]), substr($count * 111, "1"), strlen($half)]), "\n";
try { array_map("str_repeat", [7], [[]]); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
try { eval('declare(strict_types=1); echo array_map("trim", [4])[0], trim($count);'); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
9.223372036854776E+18 1.8446744073709552E+19 4.611686018427388E+18 1 9223372036854775807 2305843009213693951 1 4611686018427387903 
-9.223372036854776E+18 9.223372036854776E+18 9.223372036854776E+18 0 -1 ArithmeticError 0 ArithmeticError 
5 -14 -3.5 1 -1 ArithmeticError 1 -3 
-10 16 4 0 -2 ArithmeticError 0 4 
9.0 14.0 3.5 1 7 1 1 3 
9.0 14.0 3.5 1 7 1 1 3 
9.5 15.0 3.75 [Implicit conversion from float 7.5 to int loses precision] 1 [Implicit conversion from float 7.5 to int loses precision] 7 [Implicit conversion from float 7.5 to int loses precision] 1 [Implicit conversion from float 7.5 to int loses precision] 1 [Implicit conversion from float 7.5 to int loses precision] 3 
1.0E+30 3.0000000000000003E+30 3.333333333333333E+29 [The float 1.0E+30 is not representable as an int, cast occurred] 1 [The float 1.0E+30 is not representable as an int, cast occurred] 5076964154930102275 [The float 1.0E+30 is not representable as an int, cast occurred] 634620519366262784 [The float 1.0E+30 is not representable as an int, cast occurred] 1 TypeError 
7 0 DivisionByZeroError DivisionByZeroError 7 7 DivisionByZeroError DivisionByZeroError 
7.0 -0.0 DivisionByZeroError DivisionByZeroError 7 7 DivisionByZeroError DivisionByZeroError 
b![Implicit conversion from float 0.5 to int loses precision] aunset["a","b!","c","d"]
0.5 1.5 2.5 0 1 2 [1] "two" 3 
[["1","2.5","1"],["77"],"33",3]
str_repeat(): Argument #2 ($times) must be of type int, array given
4trim(): Argument #1 ($string) must be of type string, int given

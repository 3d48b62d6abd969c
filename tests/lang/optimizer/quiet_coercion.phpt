--TEST--
Scalars become what an operator or a built-in needs, and anything lossy is still reported
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "[$message] "; });
foreach ([12, true, null, 2.0, 2.5, NAN, "3", "3.5", "1e1", "-0", " 4", "4 pears", "pears"] as $value) {
    foreach ([fn() => $value + true, fn() => 6 & $value, fn() => $value | "1", fn() => (float) $value, fn() => str_repeat("a", $value),
        fn() => htmlspecialchars($value), fn() => round($value), fn() => str_pad($value, $value, "-")] as $use)
        try { echo var_export($use(), true), " "; } catch (Error $error) { echo $error::class, " "; }
    echo "\n";
}
try { eval('declare(strict_types=1); $number = 12; echo fmod($number, 5), " ", ucfirst($number);'); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
--EXPECT--
13 4 13 12.0 'aaaaaaaaaaaa' '12' 12.0 '12----------' 
2 0 1 1.0 'a' '1' 1.0 '1' 
1 0 1 0.0 [str_repeat(): Passing null to parameter #2 ($times) of type int is deprecated] '' [htmlspecialchars(): Passing null to parameter #1 ($string) of type string is deprecated] '' [round(): Passing null to parameter #1 ($num) of type int|float is deprecated] 0.0 [str_pad(): Passing null to parameter #1 ($string) of type string is deprecated] [str_pad(): Passing null to parameter #2 ($length) of type int is deprecated] '' 
3.0 2 3 2.0 'aa' '2' 2.0 '2-' 
3.5 [Implicit conversion from float 2.5 to int loses precision] 2 [Implicit conversion from float 2.5 to int loses precision] 3 2.5 [Implicit conversion from float 2.5 to int loses precision] 'aa' '2.5' 3.0 [Implicit conversion from float 2.5 to int loses precision] '2.5' 
NAN [The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] 0 [The float NAN is not representable as an int, cast occurred] [Implicit conversion from float NAN to int loses precision] 1 NAN TypeError [unexpected NAN value was coerced to string] 'NAN' NAN [unexpected NAN value was coerced to string] TypeError 
4 2 '3' 3.0 'aaa' '3' 3.0 '3--' 
4.5 [Implicit conversion from float-string "3.5" to int loses precision] 2 '3.5' 3.5 [Implicit conversion from float-string "3.5" to int loses precision] 'aaa' '3.5' 4.0 [Implicit conversion from float-string "3.5" to int loses precision] '3.5' 
11.0 2 '1e1' 10.0 'aaaaaaaaaa' '1e1' 10.0 '1e1-------' 
1 0 '=0' -0.0 '' '-0' 0.0 '-0' 
5 4 '14' 4.0 'aaaa' ' 4' 4.0 ' 4--' 
[A non-numeric value encountered] 5 [A non-numeric value encountered] 4 '5 pears' 4.0 TypeError '4 pears' TypeError TypeError 
TypeError TypeError 'qears' 0.0 TypeError 'pears' TypeError TypeError 
2 ucfirst(): Argument #1 ($string) must be of type string, int given

--TEST--
Exact arithmetic, cut off at the scale
--FILE--
<?php
$a = '-123456789012345678901234567890.125';
$b = '999999999000000000.5';
foreach (['bcadd', 'bcsub', 'bcmul', 'bcdiv', 'bcmod', 'bccomp', 'bcdivmod'] as $function) {
    echo $function, ' ', json_encode($function($a, $b, 4)), "\n";
}
echo bcpow('1.5', '-3', 6), ' ', bcpow('-2', '101'), ' ', bcpowmod('7', '123456789012', '1000000007000000009'), ' ', bcsqrt('2', 30), "\n";
echo bcscale(2), ' ', bcmul('-0.001', '1'), ' ', bcfloor('-1.1'), ' ', bcceil('-0.1'), "\n";
foreach (RoundingMode::cases() as $mode) {
    echo $mode->name, ' ', bcround('2.5', 0, $mode), ' ', bcround('-1.251', 1, $mode), ' ', bcround('150', -2, $mode), "\n";
}
foreach ([fn () => bcadd('1e3', '1'), fn () => bcdiv('1', '0.0'), fn () => bcpow('2', '0.5'), fn () => bcsqrt('1', -1)] as $call) {
    try { $call(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
bcadd "-123456789011345678902234567889.6250"
bcsub "-123456789013345678900234567890.6250"
bcmul "-123456788888888889950617283495063271560492283945.0625"
bcdiv "-123456789135.8024"
bcmod "-802467974506173322.6250"
bccomp -1
bcdivmod ["-123456789135","-802467974506173322.6250"]
0.296296 -2535301200456458802993406410752 667660213804202831 1.414213562373095048801688724209
0 0.00 -2 0
HalfAwayFromZero 3 -1.3 200
HalfTowardsZero 2 -1.3 100
HalfEven 2 -1.3 200
HalfOdd 3 -1.3 100
TowardsZero 2 -1.2 100
AwayFromZero 3 -1.3 200
NegativeInfinity 2 -1.3 100
PositiveInfinity 3 -1.2 200
bcadd(): Argument #1 ($num1) is not well-formed
Division by zero
bcpow(): Argument #2 ($exponent) cannot have a fractional part
bcsqrt(): Argument #2 ($scale) must be between 0 and 2147483647

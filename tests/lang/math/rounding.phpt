--TEST--
round(), number_format() and other bases
--FILE--
<?php
foreach (RoundingMode::cases() as $mode) {
    echo $mode->name, ': ';
    foreach ([[2.5, 0], [-1.5, 0], [0.285, 2], [1.955, 2], [1250, -2], [-0.004, 2], [1e-30, 2]] as [$number, $places]) {
        echo round($number, $places, $mode), ' ';
    }
    echo "|\n";
}
echo number_format(1234567.891, 2), ' ', number_format(-0.01), ' ', number_format(1234.5, -2, ',', '.'), "\n";
echo base_convert('zz', 36, 2), ' ', dechex(-1), ' ', hexdec('0xfffffffffffffffff'), ' ', intval('0b101', 0), "\n";
var_dump(abs(PHP_INT_MIN), intdiv(-7, 2), log(8, 2), max('10', 9, 9.5), min([2, '1', 1]), array_sum([PHP_INT_MAX, 1]));
--EXPECT--
HalfAwayFromZero: 3 -2 0.29 1.96 1300 -0 0 |
HalfTowardsZero: 2 -1 0.28 1.95 1200 -0 0 |
HalfEven: 2 -2 0.28 1.96 1200 -0 0 |
HalfOdd: 3 -1 0.29 1.95 1300 -0 0 |
TowardsZero: 2 -1 0.28 1.95 1200 -0 0 |
AwayFromZero: 3 -2 0.29 1.96 1300 -0.01 0.01 |
NegativeInfinity: 2 -2 0.28 1.95 1200 -0.01 0 |
PositiveInfinity: 3 -1 0.29 1.96 1300 -0 0.01 |
1,234,567.89 0 1.200
10100001111 ffffffffffffffff 2.9514790517935E+20 5
float(9.223372036854776E+18)
int(-3)
float(3)
string(2) "10"
string(1) "1"
float(9.223372036854776E+18)

--TEST--
min(), max(), ** and the rarer updates keep PHP's types
--FILE--
<?php
function line(...$values) { echo implode(' ', array_map(fn($value) => var_export($value, true), $values)), "\n"; }
function extremes($a, $b) { line(min($a, $b), max($a, $b)); }
function power($a, $b) { line($a ** $b); }
foreach ([[0, 1.5], [2.5, 1], [1.5, 1.5], [PHP_INT_MAX, 1e30], ['b', 'a'], [[1], 2]] as [$a, $b]) extremes($a, $b);
foreach ([[3, 4], [0, 0], [-2, 63], [2, 63], [2, -1], [10, 19], [1, PHP_INT_MAX], [-1, PHP_INT_MAX], [4, 0.5], [1.5, 2], [0.0, 2], [-8, 1 / 3]] as [$a, $b]) power($a, $b);
class Counter {
    static int $count = PHP_INT_MAX - 2;
    public int $bits = 6;
    function update($operand) { $this->bits |= $operand; $this->bits ^= 2; $this->bits &= ~4; $this->bits *= $operand; return $this->bits; }
    static function next() { return [self::$count++, ++self::$count]; }
}
$counter = new Counter;
line($counter->update(9), ...Counter::next());
try { Counter::next(); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
try { $counter->update(PHP_INT_MAX); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
function scale(array $list, $factor) { $list[0] *= $factor; $list[1] *= $factor; $list['bits'] |= 8; return $list; }
line(...array_values(scale([2, 1.5, 'bits' => 1], 3)), ...array_values(scale([2, 1.5, 'bits' => '1'], 0.5)));
--EXPECT--
0 1.5
1 2.5
1.5 1.5
9223372036854775807 1.0E+30
'a' 'b'
2 array (
  0 => 1,
)
81
1
-9223372036854775807-1
9.223372036854776E+18
0.5
1.0E+19
1
-1
2.0
2.25
0.0
NAN
81 9223372036854775805 9223372036854775807
Cannot increment property Counter::$count of type int past its maximal value
Cannot assign float to property Counter::$bits of type int
6 4.5 9 1.0 0.75 9

--TEST--
The checks of the time limit that a long function gets change nothing, wherever they fall
--FILE--
<?php
const ONE = 1;
class Box { public $list = []; public $count = 0; function count() { return $this->count; } }
function twice(&$number) { return $number *= 2; }

$block = <<<'CODE'
    $box = new Box;
    foreach (['a' => 1, 'b' => 2] as $key => $value) { $box->list[$key][] = twice($value); $box->count++; }
    try { $sum += intdiv(1, $sum % 2); } catch (DivisionByZeroError) { $sum += 3; } finally { $sum++; }
    for ($i = 0; $i < 2; $i++) $sum += match ($i) { ONE => $box->count(), ONE - 1 => $box->list['b'][0] };
    CODE;
for ($padding = 0; $padding < 70; $padding++) {
    $sums[] = (eval('return function ($sum) {' . str_repeat('$sum++;', $padding) . str_repeat($block, 12) . 'return $sum; };'))(-$padding);
}
echo implode(',', array_unique($sums)), "\n";
--EXPECT--
120

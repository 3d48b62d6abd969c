--TEST--
Scalars compare alike as locals and as temporaries
--FILE--
<?php
function same($value) { return is_string($value) ? substr("$value.", 0, -1) : $value; }
function compare($a, $b) {
    $locals = [$a < $b, $a <= $b, $a == $b, $a === $b, $a <=> $b];
    $temporaries = [same($a) < same($b), same($a) <= same($b), same($a) == same($b), same($a) === same($b), same($a) <=> same($b)];
    return $locals === $temporaries ? dechex(bindec(implode(array_map('intval', array_slice($locals, 0, 4))))) . '<=>'[$locals[4] + 1] : '??';
}
$values = [null, false, true, 0, 1, 1.0, -0.0, NAN, '', ' ', '0', '9', '10', '1e1', 'a', 'z', "\xe9", 'apple'];
foreach ($values as $a) {
    echo implode(' ', array_map(fn($b) => compare($a, $b), $values)), "\n";
}
--EXPECT--
7= 6= c< 6= c< c< 6= c< 6= c< c< c< c< c< c< c< c< c<
6= 7= c< 6= c< c< 6= c< 6= c< 6= c< c< c< c< c< c< c<
0> 0> 7= 0> 6= 6= 0> 6= 0> 6= 0> 6= 6= 6= 6= 6= 6= 6=
6= 6= c< 7= c< c< 6= 0> 0> 0> 6= c< c< c< c< c< c< c<
0> 0> 6= 0> 7= 6= 0> 0> 0> 0> 0> c< c< c< c< c< c< c<
0> 0> 6= 0> 6= 7= 0> 0> 0> 0> 0> c< c< c< c< c< c< c<
6= 6= c< 6= c< c< 7= 0> 0> 0> 6= c< c< c< c< c< c< c<
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0>
6= 6= c< c< c< c< c< 0> 7= c< c< c< c< c< c< c< c< c<
0> 0> 6= c< c< c< c< 0> 0> 7= c< c< c< c< c< c< c< c<
0> 6= c< 6= c< c< 6= 0> 0> 0> 7= c< c< c< c< c< c< c<
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 7= c< c< c< c< c< c<
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 7= 6= c< c< c< c<
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 6= 7= c< c< c< c<
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 7= c< c< c<
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 7= c< 0>
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 7= 0>
0> 0> 6= 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> 0> c< c< 7=

--TEST--
captures by value, by reference and implicitly
--FILE--
<?php
$v = 1; $r = 1;
$f = function () use ($v, &$r) { return $v++ . $r++; };
$g = fn($x) => fn($y) => $x + $y + $v;
$v = 100;
echo $f(), $f(), $r, " ", $g(1)(2), " ", "abc" |> strtoupper(...) |> strrev(...), "\n";
class Host { private $secret = "s"; function peek() { return fn() => $this->secret . static::class; } function __call($n, $a) { return $n; } }
echo (new Host)->peek()(), (new Host)->magic(...)();
--EXPECT--
11123 4 CBA
sHostmagic

--TEST--
arguments and results are converted or refused
--FILE--
<?php
interface Shape {} class Square implements Shape {} class Word {}
function number(int|float $n, string $s, ?Shape $shape = null): string { return $n; }
var_dump(number("1.5", 2), number(true, "", new Square));
foreach ([new Square, new Word, new Square] as $shape)
    try { number(1, "", $shape); echo "accepted\n"; } catch (TypeError $e) { echo strstr($e->getMessage(), ", called", true), "\n"; }
function nothing(): int {}
try { nothing(); } catch (TypeError $e) { echo $e->getMessage(); }
--EXPECT--
string(3) "1.5"
string(1) "1"
accepted
number(): Argument #3 ($shape) must be of type ?Shape, Word given
accepted
nothing(): Return value must be of type int, none returned

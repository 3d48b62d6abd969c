--TEST--
++ and -- on every kind of place
--FILE--
<?php
class Counter { public int $n = 0; public static $s = 0; }
$c = new Counter; $a = ['k' => 1]; $v = PHP_INT_MAX; $name = 'v';
echo $c->n++, ++$c->n, $c->n--, Counter::$s++, ++Counter::$s, $a['k']++, --$a['k'], "\n";
$$name++; var_dump($v);
$c->n = PHP_INT_MAX;
try { $c->n++; } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
0220211
float(9.223372036854776E+18)
Cannot increment property Counter::$n of type int past its maximal value

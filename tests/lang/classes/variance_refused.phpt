--TEST--
An incompatible method is quoted beside the one that it overrides
--FILE--
<?php
class Wide { function f(int|string $a, $b = 'a rather long text', $c = [1], $d = PHP_EOL, &...$e): ?static {} }
class Narrow extends Wide { function f(int $a): void {} }
--EXPECTF--
Fatal error: Declaration of Narrow::f(int $a): void must be compatible with Wide::f(string|int $a, $b = 'a rather l...', $c = [...], $d = PHP_EOL, &...$e): ?static in %s on line 3

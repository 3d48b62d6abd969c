--TEST--
Parameters may widen and results may narrow
--FILE--
<?php
interface A {} interface B {} class Both implements A, B {}
class Wide { function f(Both $a, int $b): A|int|null {} function g(): iterable {} function h(): self {} function i(): A&B {} }
class Narrow extends Wide { function f(A&B $a, int|string $b, ...$more): Both {} function g(): array {} function h(): static {} function i(): never {} }
echo "accepted\n";
--EXPECT--
accepted

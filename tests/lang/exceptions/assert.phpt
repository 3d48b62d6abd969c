--TEST--
assert() throws its own text, a description or a given exception
--FILE--
<?php
foreach ([fn() => assert(1 > 2), fn() => assert(false, 'described'), fn() => assert(0, new LogicException('own')), fn() => assert(true)] as $check)
    try { var_dump($check()); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; }
--EXPECT--
AssertionError: assert(1 > 2)
AssertionError: described
LogicException: own
bool(true)

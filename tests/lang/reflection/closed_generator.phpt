--TEST--
A finished generator still knows its function, and nothing else
--FILE--
<?php
$generator = (function () { yield 1; })();
foreach ($generator as $value);
$reflection = new ReflectionGenerator($generator);
var_dump($reflection->isClosed(), $reflection->getFunction()->isGenerator());
try { $reflection->getExecutingLine(); } catch (ReflectionException $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
bool(true)
bool(true)
Cannot fetch information from a closed Generator

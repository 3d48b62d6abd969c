--TEST--
A redeclared property keeps its type, unless it is virtual and only read
--FILE--
<?php
abstract class Source { abstract public int|string $read { get; } public int|string $both; }
class Reader extends Source { public int $read = 1; }
echo "accepted\n";
if (true) { class Both extends Reader { public int $both; } }
--EXPECTF--
accepted

Fatal error: Type of Both::$both must be string|int (as in class Source) in %s on line 5

--TEST--
The values of a backed enum are checked when it is first used
--FILE--
<?php
enum Twice: int { case A = 1; case B = 1; }
enum Mistyped: int { case A = 'a'; }
try { Twice::A; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { Mistyped::from(1); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
Duplicate value in enum Twice for cases A and B
Enum case type string does not match enum backing type int

--TEST--
strtr() takes a null $to for an argument that was passed
--FILE--
<?php
set_error_handler(fn($level, $message) => print "$message\n");
var_dump(strtr('abc', 'a', null));
try { strtr('abc', ['a' => 'b'], null); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
try { strtr('abc', 'a'); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
var_dump(strtr(from: ['a' => 'b'], string: 'abc'));
--EXPECT--
strtr(): Passing null to parameter #3 ($to) of type ?string is deprecated
string(3) "abc"
strtr(): Argument #2 ($from) must be of type string, array given
strtr(): Argument #2 ($from) must be of type array, string given
string(3) "bbc"

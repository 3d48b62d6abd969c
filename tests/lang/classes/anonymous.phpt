--TEST--
An anonymous class is linked once, and named after its parent or first interface
--FILE--
<?php
function make() { return new class extends Exception { private $secret = 1; }; }
var_dump(make()::class === make()::class, strstr(make()::class, "\0", true));
var_dump(strstr((new class implements Countable { function count(): int {} })::class, "\0", true));
--EXPECT--
bool(true)
string(19) "Exception@anonymous"
string(19) "Countable@anonymous"

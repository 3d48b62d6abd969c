--TEST--
A property whose hooks never touch it has no slot, and so no default
--FILE--
<?php
class Backed { public $a = 1 { get => $this->a + 1; } }
var_dump((new Backed)->a);
eval('class Virtual { public $a = 1 { get => 2; } }');
--EXPECTF--
int(2)

Fatal error: Cannot specify default value for virtual hooked property Virtual::$a in %s(4) : eval()'d code on line 1

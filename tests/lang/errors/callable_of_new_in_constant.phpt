--TEST--
A callable in a constant expression needs its class's name
--FILE--
<?php
const CALLABLE_OF_NEW = (new Factory)::make(...);
--EXPECTF--
Fatal error: Cannot use dynamic class name in constant expression in %s on line 2

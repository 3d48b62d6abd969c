--TEST--
The error for what __get() returns names the class that declares it
--FILE--
<?php
class Base {
    public array $list;
    function __construct() { unset($this->list); }
    function __get($name) { return 1; }
}
class Derived extends Base {}
try { (new Derived)->list; } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
Value of type int returned from Base::__get() must be compatible with unset property Base::$list of type array

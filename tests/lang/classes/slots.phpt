--TEST--
A child's properties follow its parent's, and a private one keeps its own slot
--FILE--
<?php
class Base { public $shared = 1; private $hidden = 'base'; protected static $count = 0;
    function hidden() { return $this->hidden; } static function bump() { return ++static::$count; } }
class Derived extends Base { public $own; public $shared = 2; public $hidden = 'derived'; }
class Apart extends Base { protected static $count = 10; }
$object = new Derived;
var_dump($object, $object->hidden(), Base::bump(), Derived::bump(), Apart::bump());
--EXPECT--
object(Derived)#1 (4) {
  ["shared"]=>
  int(2)
  ["hidden":"Base":private]=>
  string(4) "base"
  ["own"]=>
  NULL
  ["hidden"]=>
  string(7) "derived"
}
string(4) "base"
int(1)
int(2)
int(11)

--TEST--
#[Override] is satisfied by a parent, an interface or a trait's abstract method
--FILE--
<?php
class Base { public $field; function inherited() {} private function hidden() {} }
trait Needs { abstract function required(); }
class Good extends Base { use Needs; #[Override] public $field; #[Override] function inherited() {} #[Override] function required() {} }
echo "good\n";
if (true) { class Bad extends Base { #[Override] function hidden() {} } }
--EXPECTF--
good

Fatal error: Bad::hidden() has #[\Override] attribute, but no matching parent method exists in %s on line 6

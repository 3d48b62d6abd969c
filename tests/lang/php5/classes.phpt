--TEST--
Constructors named after their class, static calls and loose signatures
--INI--
phtml.dialect=php5
error_reporting=-1
--FILE--
<?php
class Base { var $b = 1; function Base($n) { echo "Base($n)\n"; } function f($a) {} function count() { static $n; return ++$n; } }
class Child extends Base { var $c = 2; function f() {} }
class Modern extends Child { function __construct() { parent::__construct('modern'); } function Modern() { echo "never"; } }
class Newer { function __construct() { echo "Newer\n"; } }
class Older extends Newer { function Older() { parent::Newer(); } }
$child = new Child('inherited'); new Modern; new Older;
echo json_encode($child), @Base::count(), @Base::count(), $child->count(), "\n";
class Tool { function who() { return isset($this) ? get_class($this) : 'nobody'; } function field() { return $this->b; } }
class User { function ask() { return Tool::who(); } }
$user = new User;
echo Tool::who(), $user->ask(), call_user_func('Tool::who'), "\n";
error_reporting(E_ERROR);
Tool::field();
--EXPECTF--
Strict Standards: Declaration of Child::f() should be compatible with Base::f($a) in %s on line 3
Base(inherited)
Base(modern)
Newer
{"c":2,"b":1}121

Strict Standards: Non-static method Tool::who() should not be called statically in %s on line 12
nobody
Deprecated: Non-static method Tool::who() should not be called statically, assuming $this from incompatible context in %s on line 10
Usernobody

Fatal error: Using $this when not in object context in %s on line 9

--TEST--
Constants and defaults are computed on first use, and again after a failure
--FILE--
<?php
class Config { const LIMIT = BASE * 2; public $size = self::LIMIT + 1; static $name = PREFIX . 'x'; }
try { new Config; } catch (Error $e) { echo $e->getMessage(), "\n"; }
define('BASE', 4);
var_dump(Config::LIMIT);
define('PREFIX', 'p');
var_dump(new Config, Config::$name);
class Loop { const A = self::B; const B = self::A; const int TYPED = PREFIX; }
foreach (['A', 'TYPED', 'MISSING'] as $name)
    try { Loop::{$name}; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
Undefined constant "BASE"
int(8)
object(Config)#2 (1) {
  ["size"]=>
  int(9)
}
string(2) "px"
Cannot declare self-referencing constant self::B
Cannot assign string to class constant Loop::TYPED of type int
Undefined constant Loop::MISSING

--TEST--
serialization calls a class's hooks, and wakes objects only once all is read
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Sleepy { public $kept = 1; public $dropped = 2; function __sleep() { return ['kept', 'missing']; } function __wakeup() { echo "awake\n"; } }
class Custom { public $data; function __serialize() { return ['inner' => new Sleepy]; } function __unserialize($data) { echo "given ", get_class($data['inner']), "\n"; } }
$text = @serialize([new Custom, new Sleepy]);
echo $text, "\n";
unserialize($text);
$unknown = unserialize('O:7:"Missing":1:{s:1:"a";i:1;}');
echo get_class($unknown), ' ', serialize($unknown), "\n";
echo get_class(unserialize('O:6:"Sleepy":0:{}', ['allowed_classes' => false])), "\n";
attempt(fn() => $unknown->a = 2);
attempt(fn() => serialize(fn() => 1));
class Typed { public int $count; }
attempt(fn() => unserialize('O:5:"Typed":1:{s:5:"count";s:1:"1";}'));
--EXPECT--
a:2:{i:0;O:6:"Custom":1:{s:5:"inner";O:6:"Sleepy":1:{s:4:"kept";i:1;}}i:1;O:6:"Sleepy":1:{s:4:"kept";i:1;}}
awake
given Sleepy
awake
__PHP_Incomplete_Class O:7:"Missing":1:{s:1:"a";i:1;}
__PHP_Incomplete_Class
Error: The script tried to modify a property on an incomplete object. Please ensure that the class definition "Missing" of the object you are trying to operate on was loaded _before_ unserialize() gets called or provide an autoloader to load the class definition
Exception: Serialization of 'Closure' is not allowed
TypeError: Cannot assign string to property Typed::$count of type int

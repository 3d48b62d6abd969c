--TEST--
Loaders run in order until one declares the class, and never twice for one name
--FILE--
<?php
function first($name) { echo "first $name\n"; class_exists($name); }
class Loader { static function second($name) { echo "second $name\n"; if ($name === 'Found') eval('class Found {}'); } }
spl_autoload_register('Loader::second');
spl_autoload_register('first', prepend: true);
spl_autoload_register($third = function ($name) { echo "third $name\n"; });
spl_autoload_register('first');
var_dump(count(spl_autoload_functions()), class_exists('\Found'), class_exists('Lost'), class_exists('not a name'));
var_dump(spl_autoload_unregister($third), spl_autoload_unregister($third), spl_autoload_functions());
--EXPECT--
first Found
second Found
first Lost
second Lost
third Lost
int(3)
bool(true)
bool(false)
bool(false)
bool(true)
bool(false)
array(2) {
  [0]=>
  string(5) "first"
  [1]=>
  array(2) {
    [0]=>
    string(6) "Loader"
    [1]=>
    string(6) "second"
  }
}

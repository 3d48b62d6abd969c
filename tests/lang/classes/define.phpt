--TEST--
Constants are defined once, without references, and found by name
--FILE--
<?php
$inner = 1;
var_dump(define('LIST1', [&$inner]), define('Space\NAME', 2), define('LIST1', 0));
$inner = 2;
class Holder { const OPEN = 3; private const CLOSED = 4; }
var_dump(LIST1, constant('\space\NAME'), defined('Space\name'), constant('Holder::OPEN'), defined('Holder::CLOSED'), defined('Gone::X'));
$loop = [];
$loop[] = &$loop;
try { define('LOOP', $loop); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }
echo implode(',', array_keys(get_defined_constants(true)['user'])), "\n";
--EXPECTF--
Warning: Constant LIST1 already defined, this will be an error in PHP 9 in %s on line 3
bool(true)
bool(true)
bool(false)
array(1) {
  [0]=>
  int(1)
}
int(2)
bool(false)
int(3)
bool(false)
bool(false)
define(): Argument #2 ($value) cannot be a recursive array
LIST1,Space\NAME

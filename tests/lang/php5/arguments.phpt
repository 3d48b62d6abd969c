--TEST--
Wrong arguments warn, and the script goes on
--INI--
phtml.dialect=php5
--FILE--
<?php
function needs($a, $b) { return isset($b); }
$strlen = 'strlen';
var_dump(strlen(array()), $strlen(), array_map('strlen', array(array())), explode('', 'a'), fclose(false),
    call_user_func('nothing'), needs(1));
echo count(null), count('a'), count(new stdClass), implode(array(1, 2), '-'), implode('+', array(1, 2)), "\n";
set_error_handler(function ($level, $message) { throw new Exception($message); });
try { strlen(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
function typed(array $a) { return $a; }
set_error_handler(function ($level, $message) { echo "$level $message\n"; });
echo typed(5) + 1;
--EXPECTF--
Warning: strlen() expects parameter 1 to be string, array given in %s on line 4

Warning: strlen() expects exactly 1 parameter, 0 given in %s on line 4

Warning: strlen() expects parameter 1 to be string, array given in %s on line 4

Warning: explode(): Empty delimiter in %s on line 4

Warning: fclose() expects parameter 1 to be resource, boolean given in %s on line 4

Warning: call_user_func() expects parameter 1 to be a valid callback, function %s in %s on line 5

Warning: Missing argument 2 for needs(), called in %s on line 5 and defined in %s on line 2
NULL
NULL
array(1) {
  [0]=>
  NULL
}
bool(false)
NULL
NULL
bool(false)
0111-21+2
strlen() expects exactly 1 parameter, 0 given
4096 Argument 1 passed to typed() must be of the type array, integer given, called in %s on line 11 and defined
6

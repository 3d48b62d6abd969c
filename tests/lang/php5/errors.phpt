--TEST--
Errors are no exceptions, handlers get a context, and `@` makes the level 0
--INI--
phtml.dialect=php5
track_errors=1
--FILE--
<?php
echo PHP_VERSION, ' ', phpversion(), ' ', E_ALL, ' ', error_reporting(), "\n";
function handler($level, $message, $file, $line, $context) { echo error_reporting(), json_encode($context), "\n"; }
function work($given) { $local = 2; return @$missing; }
set_error_handler('handler');
work(1);
restore_error_handler();
function tracked() { @fopen('/no/such/file', 'r'); return $php_errormsg; }
echo tracked(), "\n";
var_dump(eval('1 +'));
class Own extends Exception { protected $line; function __construct() { $this->file = null; } }
echo strtok(new Exception('text'), "\n"), "\n";
set_exception_handler('var_dump');
try { $nothing->method(); } catch (Exception $e) { echo "caught"; }
--EXPECTF--
5.6.40 5.6.40 32767 22519
0{"given":1,"local":2}
fopen(/no/such/file): failed to open stream: No such file or directory

Parse error: %s in %s : eval()'d code on line 1
bool(false)
exception 'Exception' with message 'text' in %s:12

Fatal error: Call to a member function method() on null in %s on line 14

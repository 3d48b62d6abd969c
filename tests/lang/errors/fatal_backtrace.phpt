--TEST--
A fatal error shows where it came from
--INI--
fatal_error_backtraces=1
--FILE--
<?php
function fail($reason) { @trigger_error($reason, E_USER_ERROR); }
fail('out of stock');
echo "not reached";
--EXPECTF--
Fatal error: out of stock in %sfatal_backtrace.php on line 2
Stack trace:
#0 %sfatal_backtrace.php(2): trigger_error('out of stock', 256)
#1 %sfatal_backtrace.php(3): fail('out of stock')
#2 {main}

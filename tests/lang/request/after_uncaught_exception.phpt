--TEST--
Destructors still run after an uncaught exception
--FILE--
<?php
class Last { function __destruct() { echo "destructor\n"; } }
$object = new Last;
register_shutdown_function(fn() => print "shutdown\n");
throw new Exception('uncaught');
--EXPECTF--
Fatal error: Uncaught Exception: uncaught in %safter_uncaught_exception.php:5
Stack trace:
#0 {main}
  thrown in %safter_uncaught_exception.php on line 5
shutdown
destructor

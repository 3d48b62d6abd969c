--TEST--
A loop is stopped at max_execution_time
--FILE--
<?php
register_shutdown_function(fn() => var_dump(connection_status()));
set_time_limit(1);
while (true);
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %stime_limit.php on line 4
int(2)

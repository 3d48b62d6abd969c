--TEST--
A boolean default of the wrong type is named by its value
--FILE--
<?php
register_shutdown_function(fn() => print error_get_last()['message']);
ini_set('display_errors', 0);
eval('class Counter { public int $count = true; }');
--EXPECT--
Cannot use true as default value for property Counter::$count of type int
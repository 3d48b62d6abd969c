--TEST--
PHP/FI's functions do not exist in PHP 8
--FILE--
<?php
var_dump(array_filter(['dbmopen', 'reg_match', 'mysql', 'gettotal', 'FI echo'], 'function_exists'));
--EXPECT--
array(0) {
}

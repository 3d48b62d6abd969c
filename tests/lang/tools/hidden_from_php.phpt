--TEST--
PHP does not see the built-ins of the tools dialect
--FILE--
<?php
var_dump(function_exists('tools_command'), preg_grep('/^tools_/', get_defined_functions()['internal']));
try { tools_macro(0); } catch (Error $error) { echo $error->getMessage(); }
--EXPECT--
bool(false)
array(0) {
}
Call to undefined function tools_macro()

--TEST--
disable_functions does not take exit and die away
--INI--
disable_functions=exit,DIE,strrev
--FILE--
<?php
var_dump(function_exists('exit'), function_exists('die'), function_exists('strrev'));
exit("done\n");
--EXPECT--
bool(true)
bool(true)
bool(false)
done

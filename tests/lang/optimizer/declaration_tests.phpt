--TEST--
defined() and function_exists() of a literal follow what is declared
--FILE--
<?php
function report() {
    echo json_encode([defined('LATE'), defined('late'), !defined('Space\LATE'), defined('space\LATE'), defined('\LATE'),
        defined('tRuE'), defined('PHP_EOL'), defined('STDIN'), defined('ArrayObject::STD_PROP_LIST'), defined(''),
        function_exists('LATER'), function_exists('strlen'), function_exists('Space\inner') ? 'yes' : 'no']), "\n";
}
report();
define('LA' . strtoupper('te'), null);
eval('namespace Space; const LATE = 1; function inner() {}');
function_exists('later') or eval('function later() {}');
report();
--EXPECT--
[false,false,true,false,false,true,true,true,true,false,false,true,"no"]
[true,false,false,true,true,true,true,true,true,false,true,true,"yes"]

--TEST--
PHP 8 has nothing of the php5 dialect, and may take its names
--FILE--
<?php
$names = ['mysql_query', 'ereg', 'create_function', 'session_register'];
echo json_encode([
    array_filter($names, 'function_exists'), array_intersect($names, get_defined_functions()['internal']),
    extension_loaded('mysql'), defined('MYSQL_ASSOC'), ini_get('register_globals'), ini_get('mysql.default_host'),
    PHP_MAJOR_VERSION, each([]), in_array('each', get_defined_functions()['user']),
]);
function each($array) { return 'own'; }
try { eval('each(&$names);'); } catch (ParseError $error) { echo $error->getMessage(); }
--EXPECT--
[[],[],false,false,false,false,8,"own",true]syntax error, unexpected token "&"

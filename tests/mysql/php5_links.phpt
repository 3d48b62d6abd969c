--TEST--
The mysql extension: sharing and closing links; mysqli reports by return value
--INI--
phtml.dialect=php5
--FILE--
<?php
function show() { echo json_encode(func_get_args()), "\n"; }
$server = '127.0.0.1:' . ini_get('mysql.default_port');
show(mysql_error(), @mysql_connect($server, 'site', 'wrong'), mysql_errno(), extension_loaded('mysql'));
$first = mysql_connect($server, 'site', 'site');
$same = mysql_connect($server, 'site', 'site');
$other = mysql_connect('localhost:' . ini_get('mysql.default_socket'), 'site', 'site', true);
show($first === $same, mysql_thread_id() == mysql_thread_id($other), mysql_get_host_info($other));
show(mysql_close($same), mysql_ping($first), mysql_close($first), mysql_ping($first));
$lasting = mysql_pconnect();
show(get_resource_type($lasting), mysql_close(), mysql_set_charset('latin1'), mysql_client_encoding(), mysql_escape_string("\n'"));
show(mysql_select_db('nowhere'), mysql_result(mysql_db_query('site', 'SELECT DATABASE()'), 0));
$improved = new mysqli('127.0.0.1', 'site', 'site', 'site');
show($improved->query('nonsense'), $improved->errno);
--EXPECTF--
[false,false,1045,true]
[true,true,"Localhost via UNIX socket"]

Warning: mysql_ping(): %d is not a valid MySQL-Link resource in %s on line 9
[true,true,true,false]
["mysql link persistent",true,true,"latin1","\\n\\'"]
[false,"site"]
[false,1064]

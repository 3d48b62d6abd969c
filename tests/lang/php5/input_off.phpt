--TEST--
Without the settings, input is only in the superglobals
--INI--
phtml.dialect=php5
--GET--
name=o%27x
--POST--
a=1
--FILE--
<?php
echo json_encode(array(isset($name), isset($HTTP_GET_VARS), isset($HTTP_RAW_POST_DATA), $_GET['name'], ini_get('register_globals')));
?><% echo 1 %>
--EXPECTF--
[false,false,false,"o'x","0"]<% echo 1 %>

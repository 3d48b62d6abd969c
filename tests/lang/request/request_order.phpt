--TEST--
$_REQUEST merges the request's own data, whatever the script did to $_GET
--INI--
request_order=GP
--GET--
a=get&b[x]=1&c=get
--POST--
a=post&b[y]=2
--COOKIE--
c=cookie
--FILE--
<?php
$_GET['c'] = 'changed';
echo eval('return json_encode($_REQUEST);'), "\n", file_get_contents('php://input');
--EXPECT--
{"a":"post","b":{"x":"1","y":"2"},"c":"get"}
a=post&b[y]=2

--TEST--
Input as variables, with slashes, under long names and raw
--INI--
phtml.dialect=php5
register_globals=1
magic_quotes_gpc=1
register_long_arrays=1
always_populate_raw_post_data=1
--GET--
name=o%27x&list[a]=1&_SERVER[REQUEST_METHOD]=x&REQUEST_METHOD=x&GLOBALS[name]=x&_SESSION[user]=x&HTTP_POST_VARS=x
--POST--
list[b"]=2
--COOKIE--
cookie=%00
--FILE--
<?php
echo json_encode(array($name, $list, $cookie, $HTTP_GET_VARS['name'], $HTTP_POST_VARS, $_REQUEST['name'])), "\n";
echo $_SERVER['REQUEST_METHOD'], $REQUEST_METHOD, isset($_SESSION) ? 'forged' : '', get_magic_quotes_gpc(), "\n";
import_request_variables('gc', 'in_');
echo $in_name, $in_cookie, ' ', $HTTP_RAW_POST_DATA;
--EXPECTF--
["o\\'x",{"a":"1","b\\\"":"2"},"\\0","o\\'x",{"list":{"b\\\"":"2"}},"o\\'x"]
POSTPOST1
o\'x\0 list[b"]=2

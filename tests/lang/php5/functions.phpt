--TEST--
Functions that PHP dropped, or changed
--INI--
phtml.dialect=php5
--FILE--
<?php
function show() { echo json_encode(func_get_args()), "\n"; }
$pairs = array('a' => 1);
function walk($array) { while (list($key) = each($array)) echo $key; }
show(each($pairs), each($pairs));
walk($pairs);
$add = create_function('$a, &$b', 'static $calls; return $b += $a + ++$calls;'); $sum = 1;
show($add(1, $sum), $add(1, $sum), array_map(create_function('$n', 'return -$n;'), array(1)), $add[0]);
class Greeter { function greet($who) { return "hi $who"; } }
show(call_user_method('greet', new Greeter, 'a'), call_user_method_array('greet', new Greeter, array('k' => 'b')));
function parsed() { parse_str('a=1&b[]=2&GLOBALS=3&_GET=4'); return get_defined_vars(); }
show(parsed(), get_magic_quotes_gpc(), get_magic_quotes_runtime(), set_magic_quotes_runtime(0));
show(money_format('[%=*#4.1n]', 12.34), money_format('%Li', 1), substr('abc', 3), substr('abc', 1, null), strpos('a0', 48));
show(htmlspecialchars("'\""), bin2hex(htmlspecialchars("\xe9<")), bin2hex(convert_cyr_string("\xe0", 'w', 'k')));
show(array_key_exists('p', (object) array('p' => 1)), method_exists(null, 'f'), date('Y', null), mktime(0, 0, 0, 1, 2, 1970, 0));
$image = imagecreate(1, 1);
show(is_resource($image), get_resource_type($image), crypt('a', $hash = crypt('a')) === $hash, assert('$sum == 6'));
exit(false);
--EXPECTF--
[{"1":1,"value":1,"0":"a","key":"a"},false]
a[3,6,[-1],"\u0000"]
["hi a","hi b"]
[{"a":"1","b":["2"]},false,false,true]
["[ **12.3]",false,false,"",1]
["'&quot;","e9266c743b","c1"]
[true,false,"1970",86400]
[true,"gd",true,true]

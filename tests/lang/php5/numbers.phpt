--TEST--
Text as numbers, and division by zero
--INI--
phtml.dialect=php5
--FILE--
<?php
function show() { echo json_encode(func_get_args()), "\n"; }
$zero = 0; $hex = "0x1A";
show($zero == "a", "1x" == 1, 2 > "10a", $hex == 26, $hex == "26", in_array("a", array($zero)));
show($hex + 1, "a" * 2, "3 apples" + 1, (int) $hex, (int) "1e3", "1e3" + 0, is_numeric($hex), is_numeric("1 "));
show(1 << 65, 0.1 + 0.2, str_repeat("a", "2x"), round("x"), chr("x") === "\0");
show(1 / $zero, 1 % $zero);
$s = "abc"; $before = -1;
show($s[$before], isset($s[$before]));
array() + 1;
--EXPECTF--
[true,true,false,true,true,true]
[27,0,4,0,1,1000,true,false]
[2,0.3,"aa",0,true]

Warning: Division by zero in %s on line 7

Warning: Division by zero in %s on line 7
[false,false]
["",false]

Fatal error: Unsupported operand types in %s on line 10

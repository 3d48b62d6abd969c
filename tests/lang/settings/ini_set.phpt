--TEST--
ini_set() returns the old value, checks the new one, and can be undone
--INI--
precision=10
--FILE--
<?php
$third = 1 / 3;
var_dump(ini_set('precision', 3), "$third", ini_set('precision', '-2'), ini_set('max_input_vars', '1'));
echo json_encode(ini_get_all()['precision']), "\n";
ini_restore('precision');
var_dump("$third", ini_get('no_such_setting'), get_cfg_var('precision'));
--EXPECT--
string(2) "10"
string(5) "0.333"
bool(false)
bool(false)
{"global_value":"10","local_value":"3","access":7}
string(12) "0.3333333333"
bool(false)
string(2) "10"

--TEST--
an error handler may free what is being written
--FILE--
<?php
set_error_handler(function () { $GLOBALS['a'] = null; $GLOBALS['o'] = null; });
$a = ['x' => [str_repeat('y', 3)]]; $a['x']['missing'] .= 'z'; var_dump($a);
$a = [[1]]; $a[0][1.5] = 2; var_dump($a);
$a = str_repeat('s', 3); $a[1] = 'long'; var_dump($a);
$o = new stdClass; $o->list = [1]; $o->list['missing']++; var_dump($o);
--EXPECT--
NULL
NULL
NULL
NULL

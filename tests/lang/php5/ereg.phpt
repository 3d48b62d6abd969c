--TEST--
POSIX expressions take the longest match, and do not backtrack without end
--INI--
phtml.dialect=php5
--FILE--
<?php
function show() { echo json_encode(func_get_args()), "\n"; }
show(ereg('(a|ab)(c|bcd)?(x)?', 'zabcd', $groups), $groups, eregi('^[[:upper:]\]+$', 'a\B'), ereg('a$', "a\n"));
show(ereg_replace('a|ab', '<\0>', 'abab'), ereg_replace('^a', '', 'aaa'), ereg_replace('x*', '-', 'ab'), ereg_replace(10, '', "a\nb"));
show(eregi_replace('[[:<:]](c)at[[:>:]]', '\1\2', 'Cat concat'), split('[,;] *', 'a, b;c', 2), spliti('X', 'axb'), sql_regcase('a1'));
show(ereg('^([a-z]+)+$', str_repeat('a', 5000) . '!', $groups), ereg('a{2', 'a'), ereg(str_repeat('(', 5000), 'a'));
set_time_limit(1);
ereg('(a|b)*c(a|b)*d', str_repeat('a', 1000000) . 'cxd');
--EXPECTF--
[4,["abcd","a","bcd",false],1,false]
["<ab><ab>","aa","-a-b-","ab"]
["C\\2 concat",["a","b;c"],["a","b"],"[Aa]1"]

Warning: ereg(): REG_EBRACE in %s on line 6

Warning: ereg(): REG_ESPACE in %s on line 6
[false,false,false]

Fatal error: Maximum execution time of 1 second exceeded in %s on line 8

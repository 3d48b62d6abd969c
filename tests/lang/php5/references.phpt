--TEST--
References at the call, `=& new` and $GLOBALS
--INI--
phtml.dialect=php5
--FILE--
<?php
function change($a, $b = 0) { $a++; $b++; }
class Box { function change($a) { $a++; } function __call($name, $arguments) { $arguments[0]++; } }
$x = $y = 1; $box = new Box; $function = 'change';
change(&$x, $y); $box->change(&$x); $function(&$x); call_user_func('change', &$x); $box->missing(&$x);
$length = 'strlen'; $text = 'abc';
echo $x, $y, strlen(&$text), $length(&$text), "\n";
for ($i = 0; $i < 2; $i++) { $item =& new stdClass; $item->n = $i; $items[] =& $item; }
echo $items[0]->n, $items[1]->n, "\n";
function set_global() { $all =& $GLOBALS; $all['x'] = 'set'; }
set_global();
while (list($name, $value) = each($GLOBALS)) if ($name == 'x') echo $value, "\n";
function passed($a) { $a = 'changed'; return implode(' ', array_merge(func_get_args(), array_keys(get_defined_vars()))); }
echo passed('original', 'more');
--EXPECTF--
5133
01
set
original more a

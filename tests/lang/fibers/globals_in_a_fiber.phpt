--TEST--
A fiber writes, binds and unsets globals, and can be suspended in the middle of a write
--FILE--
<?php
class Slow { function __toString() { Fiber::suspend(); return 'b'; } }
function fill(...$values) { return $values; }
$fiber = new Fiber(function () { $GLOBALS['text'] .= new Slow; });
eval('$text = str_repeat("a", 2); $fiber->start();');
fill(1, 2, 3, 4, 5, 6, 7, 8);
$fiber->resume();
var_dump($text);

new Fiber(function () {
    $local = 1;
    $GLOBALS['bound'] = &$local;
    $local = 2;
    $GLOBALS['list'][] = 3;
    $GLOBALS['gone'] = 4;
    unset($GLOBALS['gone'], $GLOBALS['never'][0]);
})->start();
echo json_encode([$bound, $list, array_key_exists('gone', $GLOBALS), array_key_exists('never', $GLOBALS)]);
--EXPECT--
string(3) "aab"
[2,[3],false,false]

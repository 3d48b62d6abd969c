--TEST--
variables by name agree with registers
--FILE--
<?php
function f() { $a = 1; $name = 'b'; $$name = 2; extract(['a' => 3, 'c' => 4]); eval('$a++; $d = 5;'); unset($name); return get_defined_vars(); }
$all = f(); ksort($all); echo json_encode($all), "\n";
function g() { global $shared; $shared++; $GLOBALS['made']['k'] = 1; return isset($GLOBALS['absent']); }
$shared = 1; var_dump(g()); echo $shared, $made['k'], "\n";
$copy = $GLOBALS; $copy['shared'] = 9; echo $shared;
--EXPECT--
{"a":4,"b":2,"c":4,"d":5}
bool(false)
21
2

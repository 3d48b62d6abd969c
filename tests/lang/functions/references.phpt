--TEST--
an argument is bound or copied as the callee wants, known or not
--FILE--
<?php
function bump(&$x) { $x++; }
function show($x) { echo $x ?? 'null'; }
function &pick(array &$a) { return $a['k']; }
$a = ['k' => 1]; $o = (object) ['p' => 1];
foreach (['bump', 'show'] as $f) { $f($a['k']); $f($o->p); $f(pick($a)); }
bump($a['new']); $r = &pick($a); $r = 'bound';
echo "\n", json_encode([$a, $o]), "\n";
try { $f = 'bump'; $f(1 + 1); } catch (Error $e) { echo $e->getMessage(); }
--EXPECT--
323
[{"k":"bound","new":1},{"p":2}]
bump(): Argument #1 ($x) could not be passed by reference

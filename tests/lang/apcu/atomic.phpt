--TEST--
apcu_inc(), apcu_cas() and apcu_entry()
--INI--
apc.enable_cli=1
--FILE--
<?php
function show(...$values) { echo json_encode($values), "\n"; }

show(apcu_inc("n", 2, $done), $done, apcu_dec("n", 5), apcu_dec("new"));
show(apcu_store("text", "1"), apcu_inc("text", 1, $done), $done, apcu_store("most", PHP_INT_MAX), apcu_inc("most"));
show(apcu_cas("n", 0, 1), apcu_cas("n", -3, 8), apcu_fetch("n"), apcu_cas("none", 0, 1), apcu_cas("text", 1, 2));
show(apcu_entry("outer", fn($key) => [$key, apcu_entry("inner", fn() => 1)]), apcu_entry("outer", fn() => "again"));
show(apcu_entry("same", fn() => apcu_entry("same", fn() => 1) + 1));
try { apcu_entry("failed", fn() => throw new Exception("no")); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
show(apcu_exists("failed"), apcu_entry("failed", fn() => "yes"));
--EXPECT--
[2,true,-3,-1]
[true,false,false,true,-9223372036854775808]
[false,true,8,false,false]
[["outer",1],["outer",1]]
[2]
no
[false,"yes"]

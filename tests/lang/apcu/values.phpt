--TEST--
Values of each type come back as copies, one or many at a time
--INI--
apc.enable_cli=1
--FILE--
<?php
class Point { public $x = 1; function __wakeup() { echo "woke\n"; } }
function show(...$values) { echo json_encode($values), "\n"; }

foreach ([null, false, -7, 1.5, "", "a\0b", str_repeat("long", 9000), [1, "k" => [2]]] as $value) {
    show(apcu_store("v", $value), apcu_fetch("v", $found) === $value, $found);
}
apcu_store("point", $point = new Point);
$point->x = 2;
show(apcu_fetch("point"), apcu_fetch("none", $found), $found);
show(apcu_store(["x" => 1, 5 => 2]), apcu_add(["x" => 9, "y" => 3]), apcu_add("y", 4));
show(apcu_fetch(["x", "5", "y", "z"]), apcu_exists(["x", "z"]), apcu_exists(5));
show(apcu_delete(["x", "z"]), apcu_delete("y"), apcu_delete("y"));
show(apcu_store("past", 1, -5), apcu_exists("past"), apcu_add("past", 2, 100), apcu_key_info("past")["ttl"]);
show(@apcu_store(5, 1), @apcu_store("file", STDIN));
try { apcu_store("closure", fn() => 1); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
show(apcu_clear_cache(), apcu_exists("v"), apcu_cache_info(true)["num_entries"]);
--EXPECT--
[true,true,true]
[true,true,true]
[true,true,true]
[true,true,true]
[true,true,true]
[true,true,true]
[true,true,true]
[true,true,true]
woke
[{"x":1},false,false]
[[],{"x":-1},false]
[{"x":1,"5":2,"y":3},{"x":true},true]
[["z"],true,false]
[true,false,true,100]
[false,false]
Serialization of 'Closure' is not allowed
[true,false,0]

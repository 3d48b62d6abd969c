--TEST--
The command has no user cache unless apc.enable_cli is on
--INI--
apc.enable_cli=0
--FILE--
<?php
echo json_encode([apcu_enabled(), apcu_store("a", 1), apcu_fetch("a"), apcu_inc("a"), apcu_add(["a" => 1])]), "\n";
try { new APCUIterator; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
[false,false,false,false,{"a":-1}]
APC must be enabled to use APCUIterator

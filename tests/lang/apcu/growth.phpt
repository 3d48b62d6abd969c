--TEST--
Every entry is still found after the table has grown
--INI--
apc.enable_cli=1
--FILE--
<?php
for ($i = 0; $i < 40000; $i++) apcu_store("key $i", $i);
for ($found = 0; $i--;) $found += apcu_fetch("key $i") === $i;
var_dump($found);
--EXPECT--
int(40000)

--TEST--
Searches that found only live data do not let later garbage reach the memory limit
--FILE--
<?php
ini_set("memory_limit", "32M");

class Node { public $self, $load; }
function visit(Node $node): void {}

for ($i = 0; $i < 100000; $i++) {
    $live[] = new Node;
}
for ($i = 0; $i < 300000; $i++) {
    visit($live[$i % 100000]);
}
for ($i = 0; $i < 200000; $i++) {
    $node = new Node;
    $node->self = $node;
    $node->load = str_repeat("x", 80);
}
var_dump(count($live), gc_status()["collected"] > 0);
--EXPECT--
int(100000)
bool(true)

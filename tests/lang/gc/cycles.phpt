--TEST--
The collector runs destructors first, and spares what they bring back
--FILE--
<?php
class Node
{
    public $next;

    public function __construct(public string $name)
    {
    }

    public function __destruct()
    {
        echo "destruct $this->name\n";
        if ($this->name === 'phoenix') {
            $GLOBALS['saved'] = $this;
        }
    }
}
foreach (['plain', 'phoenix'] as $name) {
    $node = new Node($name);
    $node->next = [$node];
    $node = null;
    var_dump(gc_collect_cycles());
}
var_dump($saved->next[0] === $saved);
$saved = null;
var_dump(gc_collect_cycles());

for ($i = 0; $i < 100000; $i++) {
    $loop = new stdClass();
    $loop->self = $loop;
}
var_dump(gc_status()['collected'] > 50000);
--EXPECT--
destruct plain
int(2)
destruct phoenix
int(0)
bool(true)
int(2)
bool(true)

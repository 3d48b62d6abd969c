--TEST--
Cycles that only a running foreach kept alive are collected after it
--FILE--
<?php
class Node
{
    public static int $alive = 0;
    public $links = [];
    public function __construct() { self::$alive++; }
    public function __destruct() { self::$alive--; }
}

function report(string $case): void
{
    gc_collect_cycles();
    echo $case, ": ", Node::$alive, "\n";
}

function rings(): array
{
    for ($i = 0; $i < 4; $i++) {
        $node = $rings[] = new Node;
        $node->links = [$node];
    }
    return $rings;
}

function family(): array
{
    $parent = new Node;
    for ($i = 0; $i < 4; $i++) {
        $child = $parent->links[] = new Node;
        $child->links = [$parent];
    }
    $parent->links[] = null;
    return $parent->links;
}

function walk(callable $make, int $collecting_turn): void
{
    foreach ($make() as $turn => $node) {
        if ($turn == $collecting_turn) {
            report("during");
        }
    }
}

function walk_slowly(callable $make): Generator
{
    foreach ($make() as $node) {
        yield;
    }
}

foreach (["rings", "family"] as $make) {
    foreach ([-1, 0, 3, 4] as $turn) {
        walk($make, $turn);
        report("$make $turn");
    }
}
foreach (walk_slowly("rings") as $_) {
    report("suspended");
}
report("generator");
--EXPECT--
rings -1: 0
during: 4
rings 0: 0
during: 4
rings 3: 0
rings 4: 0
family -1: 0
during: 5
family 0: 0
during: 5
family 3: 0
during: 5
family 4: 0
suspended: 4
suspended: 4
suspended: 4
suspended: 4
generator: 0

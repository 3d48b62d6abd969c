--TEST--
An unfinished chain of yield from is dropped however long it is, and each finally block runs
--INI--
memory_limit=256M
--FILE--
<?php
function plain($depth)
{
    yield from $depth ? plain($depth - 1) : [1];
}
function guarded($depth, &$closed)
{
    try {
        yield from $depth ? guarded($depth - 1, $closed) : [1];
    } finally {
        $closed[] = $depth;
    }
}

$chain = plain(150000);
$chain->current();
$chain = null;

foreach ([3, 150000] as $depth) {
    $closed = [];
    $chain = guarded($depth, $closed);
    $chain->current();
    $chain = null;
    echo $depth == 3 ? implode($closed) : count(array_unique($closed)), "\n";
}

function shared()
{
    yield 1;
    $GLOBALS['other'] = null;
    yield 2;
}
function waiting($inner)
{
    try {
        yield from $inner;
    } finally {
        echo "closed\n";
    }
}
$inner = shared();
$other = waiting($inner);
$other->current();
$inner->next();
echo $inner->current(), "\n";
--EXPECT--
0123
150001
closed
2

--TEST--
A corrupted heap shows its current element, but cannot be walked
--FILE--
<?php
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

class Touchy extends SplMinHeap
{
    function compare($left, $right): int { throw new Exception('no order'); }
}

$heap = new Touchy;
$heap->insert(1);
attempt(fn() => $heap->insert(2));
attempt($heap->current(...));
attempt($heap->top(...));
attempt(function () use ($heap) { foreach ($heap as $value) echo $value; });
--EXPECT--
Exception: no order
1
RuntimeException: Heap is corrupted, heap properties are no longer ensured.
RuntimeException: Heap is corrupted, heap properties are no longer ensured.

--TEST--
yield from refuses a generator that has ended, and does not start in one that is being closed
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

function outer(iterable $inner) { yield from $inner; }
function closing() { try { yield; } finally { yield from [1]; } }
class Noisy
{
    function __construct(private string $name) {}
    function __destruct() { echo $this->name, "\n"; }
}

$ended = outer([]);
$ended->valid();
attempt(fn() => outer($ended)->current());
attempt(function () { $generator = closing(); $generator->current(); unset($generator); });
(fn() => yield new Noisy('key') => new Noisy('value'))()->valid();
--EXPECT--
Error: Generator passed to yield from was aborted without proper return and is unable to continue
Error: Cannot use "yield from" in a force-closed generator
value
key

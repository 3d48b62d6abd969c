--TEST--
A generator waits on nothing after its `yield from` has thrown, and keeps waiting on one that was running
--FILE--
<?php
class Thrower
{
    public function __destruct() { throw new Exception('destructor'); }
}
class Aggregate extends Thrower implements IteratorAggregate
{
    public function getIterator(): Iterator { return new ArrayIterator(['stale']); }
}
function relay() { return yield from $GLOBALS['first']; }
function survivor(Closure $make)
{
    try {
        yield from $make();
    } catch (Exception $exception) {
        yield $exception->getMessage();
    }
    yield 'on';
}

echo implode(' ', iterator_to_array(survivor(fn () => new Aggregate), false)), "\n";

// The finished generator dies, with its last key, only when something next looks at the one that waits on it.
function finished() { yield new Thrower => 1; }
$first = finished();
$middle = relay();
$middle->current();
$first->next();
unset($first);
echo implode(' ', iterator_to_array(survivor(fn () => $middle), false)), "\n";

$waiting = (function () use (&$running) {
    yield from (fn () => yield 1)();
    yield 2;
    return yield from $running;
})();
$running = (function () use ($waiting) {
    try {
        $waiting->next();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
    return 'result';
    yield;
})();
$waiting->next();
$running->current();
$waiting->next();
echo $waiting->getReturn(), "\n";
--EXPECT--
destructor on
destructor on
Cannot resume an already running generator
result

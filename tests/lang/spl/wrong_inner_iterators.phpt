--TEST--
Iterators refuse an inner one of the wrong kind, unless they catch what children throw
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

class Childish extends RecursiveArrayIterator
{
    #[ReturnTypeWillChange]
    function getChildren() { return 1; }
}

attempt(fn() => new RecursiveCachingIterator(new ArrayObject));
attempt(fn() => new RecursiveTreeIterator(new ArrayIterator));
attempt(fn() => new RecursiveTreeIterator(1));
attempt(fn() => new IteratorIterator(new ArrayObject, 'Traversable'));
foreach ([0, CachingIterator::CATCH_GET_CHILD] as $flags)
    attempt(fn() => iterator_to_array(new RecursiveCachingIterator(new Childish([[1], 2]), $flags)));
--EXPECT--
TypeError: RecursiveCachingIterator::__construct(): Argument #1 ($iterator) must be of type RecursiveIterator, ArrayObject given
TypeError: RecursiveCachingIterator::__construct(): Argument #1 ($iterator) must be of type RecursiveIterator, ArrayIterator given
TypeError: RecursiveTreeIterator::__construct(): Argument #1 ($iterator) must be of type object, int given
LogicException: Class to downcast to not found or not base class or does not implement Traversable
TypeError: RecursiveCachingIterator::__construct(): Argument #1 ($iterator) must be of type RecursiveIterator, int given
[[1],2]

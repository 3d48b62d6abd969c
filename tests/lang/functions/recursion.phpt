--TEST--
A function that calls itself runs its declaration, also when it was entered through a closure
--FILE--
<?php
namespace Shop;

function countdown(int $left, &$calls = 0)
{
    static $entered = 0;
    $entered++;
    $calls++;
    return $left ? countdown($left - 1, $calls) : $entered;
}

function depth($left)
{
    $inner = function () use ($left) {
        return depth($left - 1);
    };
    return $left ? $inner() + 1 : 0;
}

function frames($left)
{
    return $left ? frames($left - 1) : array_column(debug_backtrace(), 'function');
}

function walk($left)
{
    yield $left;
    if ($left) {
        yield from walk($left - 1);
    }
}

class Tree
{
    function depth($left)
    {
        return depth($left) * 10;
    }
}

echo countdown(3, $calls), " $calls\n";
$closure = countdown(...);
echo $closure(2), ' ', $closure->bindTo(new Tree)(1), "\n";
echo depth(4), ' ', new Tree()->depth(2), "\n";
echo implode(' ', frames(...)(2)), "\n";
echo implode(' ', iterator_to_array(walk(3), false)), "\n";
--EXPECT--
4 4
7 9
4 20
Shop\frames Shop\frames Shop\frames
3 2 1 0

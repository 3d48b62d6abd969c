--TEST--
Code that runs in the middle of a chain of `yield from` cannot change that chain
--FILE--
<?php
function attempt(Closure $act) {
    try { $act(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
class Last {
    function __construct(public Closure $act) {}
    function __destruct() { attempt($this->act); }
}
function relay(Closure $make) { yield from $make(); yield 'after'; }

echo "another starts to wait on a running one\n";
$running = (function () use (&$running) {
    yield 1;
    attempt(fn() => relay(fn() => $running)->current());
    echo count(debug_backtrace()), " calls\n";
    yield 2;
})();
$running->next();
var_dump($running->current());

echo "a local of the finishing one\n";
$outer = relay(function () use (&$outer) { $local = new Last(fn() => $outer->next()); yield 1; });
$outer->next();
var_dump($outer->current());

echo "its last key\n";
$outer = relay(function () use (&$outer) { yield new Last(fn() => $outer->next()) => 1; });
$outer->next();
var_dump($outer->current());

echo "the key of a loop's last turn\n";
$outer = relay(function () use (&$outer) {
    yield 0;
    yield new Last(fn() => $outer->next()) => 1;
    yield str_repeat('v', 3);
});
foreach ($outer as $value) var_dump($value);
--EXPECT--
another starts to wait on a running one
Cannot resume an already running generator
2 calls
int(2)
a local of the finishing one
Cannot resume an already running generator
string(5) "after"
its last key
Cannot resume an already running generator
string(5) "after"
the key of a loop's last turn
int(0)
int(1)
Cannot resume an already running generator
string(3) "vvv"
string(5) "after"

--TEST--
values and exceptions cross between fibers, through built-ins and generators
--FILE--
<?php
function numbers() { yield Fiber::suspend('in generator'); }
$fiber = new Fiber(function ($first, $second) {
    echo json_encode(array_map(fn($n) => Fiber::suspend($n), [$first, $second])), numbers()->current(), "\n";
    try { Fiber::suspend(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
    $inner = new Fiber(fn() => throw new Error(implode(' ', array_column(debug_backtrace(), 'class'))));
    try { $inner->start(); } catch (Error $e) { return $e->getMessage(); }
});
echo $fiber->start(1, second: 2), $fiber->resume('a'), $fiber->resume('b'), "\n";
$fiber->resume('c'); $fiber->throw(new Exception('thrown in'));
echo $fiber->getReturn(), "\n";
foreach ([$fiber->start(...), $fiber->resume(...), Fiber::suspend(...)] as $attempt)
    try { $attempt(); } catch (FiberError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
12["a","b"]in generator
c
thrown in
Fiber Fiber
Cannot start a fiber that has already been started
Cannot resume a fiber that is not suspended
Cannot suspend outside of a fiber

--TEST--
A generator calls built-ins that call back, throw, suspend and take defaults
--FILE--
<?php
function inner($n) { yield from array_map(fn ($x) => $x * 2, range(1, $n)); }
function deep($n) { return $n ? deep($n - 1) + 1 : 0; }
function work($text) {
    yield trim($text);
    yield sqrt(16) . ' ' . round(7 / 2) . ' ' . fmod(7, 4);
    yield implode(',', array_map(fn ($n) => deep(20000) + count(iterator_to_array(inner($n))), [1, 2]));
    $stack = [1, 2, 3];
    yield array_pop($stack) + end($stack);
    yield strlen(yield 'waits') . str_pad('', 3, yield 'waits again');
    try {
        yield str_repeat($text, -1);
    } catch (ValueError $error) {
        yield implode(' < ', array_slice(array_column($error->getTrace(), 'function'), 0, 3));
    }
    yield array_sum(array_map(fn ($n) => Fiber::suspend($n) + gc_collect_cycles(), [1, 2]));
    yield ucfirst(12);
}
$fiber = new Fiber(function () {
    for ($work = work(' text '); $work->valid(); $work->send('ab')) var_dump($work->current());
});
for ($n = $fiber->start(); !$fiber->isTerminated(); $n = $fiber->resume($n * 10)) gc_collect_cycles();
--EXPECT--
string(4) "text"
string(5) "4 4 3"
string(11) "20001,20002"
int(5)
string(5) "waits"
string(11) "waits again"
string(4) "2aba"
string(24) "str_repeat < work < send"
int(30)
string(2) "12"

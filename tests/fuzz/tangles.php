<?php
// Does a scene's acts at random to a few things that hold and call each other. Each destructor, callback and error
// handler that an act reaches does another, or switches fibers. Only a sanitizer can tell whether all went well.
//
// Its arguments are a scene in tangles/, which returns its acts, and the first and the last seed.

class Run {
    static array $acts = [], $things = [];
    static ?array $favorites = null;
    static int $credit = -1;
}

class Mortal {
    function __toString() { meddle(); return 'a'; }
    function __destruct() { meddle(); }
}

function pick(array $choices) { return $choices ? $choices[array_rand($choices)] : null; }
function is_tired() { return Run::$credit < 0; }

/* One of the few things of that kind, which `$make` provides if its place is empty. */
function thing(string $kind, ?Closure $make = null) { return Run::$things[$kind][mt_rand(0, 3)] ??= $make?->__invoke(); }
function keep(string $kind, $thing) { return Run::$things[$kind][mt_rand(0, 3)] = $thing; }

function use_fiber() {
    match (mt_rand(0, 5)) {
        0, 1 => keep('fiber', new Fiber(fn() => [meddle(), meddle(), meddle()]))->start(),
        2, 3 => Fiber::suspend(),
        4 => thing('fiber')?->resume(),
        5 => [new ReflectionFiber(thing('fiber'))->getTrace(), thing('fiber')->resume()],
    };
}

function meddle() {
    if (Run::$credit-- < 0) return;
    try {
        match (mt_rand(0, 23)) {
            0 => [gc_collect_cycles(), debug_backtrace()],
            1, 2 => keep(pick(array_keys(Run::$things)) ?? 'fiber', null),
            3, 4, 5 => use_fiber(),
            default => pick(Run::$acts)(),
        };
    } catch (Throwable $thrown) {
        if (!mt_rand(0, 3)) throw $thrown;
    }
}

/* The collector can throw what a destructor does, so it runs only in here. */
function attempt(Closure $act) {
    try {
        try { gc_enable(); $act(); } finally { gc_disable(); }
    } catch (Throwable) {
    }
}

$acts = require __DIR__ . "/tangles/$argv[1].php";
// An exception that held arguments could throw another as it is dropped.
ini_set('zend.exception_ignore_args', '1');
error_reporting(E_ERROR);
set_error_handler(fn() => mt_rand(0, 2) || meddle());
for ($seed = (int) $argv[2]; $seed <= $argv[3]; $seed++) {
    fwrite(STDERR, "seed $seed\n");
    mt_srand($seed);
    Run::$favorites = null;
    Run::$acts = array_filter($acts, fn() => mt_rand(0, 2)) ?: $acts;
    for (Run::$credit = 300; !is_tired();) attempt(meddle(...));
    attempt(fn() => Run::$things = []);
    attempt(gc_collect_cycles(...));
}
// What the collector could not free may still throw as the script ends.
set_exception_handler(fn() => null);

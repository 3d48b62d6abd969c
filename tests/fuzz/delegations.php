<?php
// Has a few generators wait on each other at random. Their bodies, their finally blocks and the destructors of what they
// hold resume, inspect and drop the others, in and out of fibers. Only a sanitizer can tell whether all went well.
//
// Its arguments are the first and the last seed.

class Run {
    static array $generators = [], $fibers = [];
    static int $credit = -1;
}

class Mortal {
    function __destruct() { meddle(); }
}

class Aggregate extends Mortal implements IteratorAggregate {
    function getIterator(): Iterator { return any_generator() ?? wander(); }
}

function anything() { return mt_rand(0, 3) ? 1 : new Mortal; }
function any_generator() { return Run::$generators[mt_rand(0, 4)] ?? null; }

function source() {
    return match (mt_rand(0, 7)) {
        0, 1 => wander(),
        2 => [anything(), anything()],
        3 => mt_rand(0, 1) ? new NoRewindIterator(any_generator() ?? new EmptyIterator) : new Aggregate,
        default => any_generator() ?? [],
    };
}

function plain($held) {
    for ($turns = mt_rand(0, 4); $turns--;) {
        match (mt_rand(0, 5)) {
            0, 1 => [anything(), yield anything() => anything()],
            2 => meddle(),
            default => [anything(), yield from source()],
        };
    }
    return anything();
}

function guarded($held) {
    try {
        try {
            $held = yield from source();
        } catch (Throwable) {
            yield anything();
        }
        meddle();
        return yield from source();
    } finally {
        meddle();
        // As in PHP, a generator that yields here while its fiber is being dropped would later end the script.
        if (!Fiber::getCurrent() && !mt_rand(0, 3)) yield from source();
    }
}

function wander() { return mt_rand(0, 1) ? plain(anything()) : guarded(anything()); }

function use_generator(Generator $generator) {
    match (mt_rand(0, 11)) {
        0, 1, 2 => $generator->next(),
        3, 4 => $generator->current(),
        5 => $generator->send(anything()),
        6 => $generator->throw(new Exception),
        7 => [$generator->valid(), $generator->key(), $generator->getReturn()],
        8 => [$mirror = new ReflectionGenerator($generator), $mirror->getTrace(), $mirror->getExecutingGenerator()],
        default => loop_over($generator),
    };
}

function loop_over(Generator $generator) {
    foreach ($generator as $key => $value) meddle();
}

function use_fiber(int $number) {
    match (mt_rand(0, 6)) {
        0, 1 => (Run::$fibers[$number] = new Fiber(fn() => [meddle(), meddle(), meddle()]))->start(),
        2, 3 => Fiber::suspend(),
        4 => (Run::$fibers[$number] ?? null)?->resume(),
        5 => new ReflectionFiber(Run::$fibers[$number] ?? null)->getTrace(),
        6 => Run::$fibers[$number] = null,
    };
}

function meddle() {
    if (Run::$credit-- < 0) return;
    try {
        match (mt_rand(0, 15)) {
            0, 1, 2 => Run::$generators[mt_rand(0, 4)] = wander(),
            3 => Run::$generators[mt_rand(0, 4)] = null,
            4 => [gc_collect_cycles(), debug_backtrace()],
            5, 6, 7 => use_fiber(mt_rand(0, 1)),
            default => use_generator(any_generator() ?? wander()),
        };
    } catch (Throwable $thrown) {
        if (!mt_rand(0, 3)) throw $thrown;
    }
}

// An exception that held a generator could throw another as it is dropped.
ini_set('zend.exception_ignore_args', '1');
for ($seed = (int) $argv[1]; $seed <= $argv[2]; $seed++) {
    fwrite(STDERR, "seed $seed\n");
    mt_srand($seed);
    for (Run::$credit = 200; Run::$credit >= 0;) {
        try {
            meddle();
        } catch (Throwable) {
        }
    }
    try {
        Run::$generators = Run::$fibers = [];
        gc_collect_cycles();
    } catch (Throwable) {
    }
}

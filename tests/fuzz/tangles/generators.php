<?php
// Generators that wait on each other through `yield from`.

class Aggregate extends Mortal implements IteratorAggregate {
    function getIterator(): Iterator { return generator(); }
}

function anything() { return mt_rand(0, 3) ? 1 : new Mortal; }
function wander() { return mt_rand(0, 1) ? plain(anything()) : guarded(anything()); }
function generator() { return thing('generator', wander(...)); }

function source() {
    if (Run::$credit-- < 0) return [];
    return match (mt_rand(0, 7)) {
        0, 1 => wander(),
        2 => [anything(), anything()],
        3 => mt_rand(0, 1) ? new NoRewindIterator(generator()) : new Aggregate,
        default => generator(),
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
        if (!Fiber::getCurrent() && !is_tired() && !mt_rand(0, 3)) yield from source();
    }
}

return [
    fn() => keep('generator', wander()),
    fn() => generator()->next(),
    fn() => generator()->next(),
    fn() => generator()->current(),
    fn() => generator()->send(anything()),
    fn() => generator()->throw(new Exception),
    fn() => [generator()->valid(), generator()->key(), generator()->getReturn()],
    fn() => [$mirror = new ReflectionGenerator(generator()), $mirror->getTrace(), $mirror->getExecutingGenerator()],
    function () { foreach (generator() as $key => $value) meddle(); },
];

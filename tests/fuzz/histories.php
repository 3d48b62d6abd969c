<?php
// Gives one object of a built-in class a history: random methods, with arguments that fit them. What the methods
// return is passed in again, so a saved state gets restored. Each callback, override and destructor calls more methods
// of the same object, or leaves a fiber suspended in one. Only a sanitizer can tell whether all went well.
//
// Its arguments are the first and the last seed.

require __DIR__ . '/subjects.php';

class Run {
    static array $subjects = [], $kept = [], $saved = [], $fibers = [], $methods = [];
    static int $depth = 0, $credit = -1;
    static int $most_memory = 0; // restoring an object into itself doubles it
    static bool $throws = false; // an exception ruins some objects for good
}

class Mortal implements Random\Engine {
    function __toString() { meddle(); return fresh('a'); }
    function __destruct() { meddle(); }
    function generate(): string { meddle(); return pack('N', mt_rand()); }
}

class Source extends RecursiveArrayIterator {
    function valid(): bool { meddle(); return Run::$credit-- > 0 && parent::valid(); }
    function current(): mixed { meddle(); return parent::current(); }
    function key(): string|int|null { meddle(); return parent::key(); }
    function getChildren(): ?RecursiveArrayIterator { meddle(); return new Source(items()); }
    function __destruct() { meddle(); }
}

const CLASSES = ['SplMinHeap', 'SplPriorityQueue', 'SplDoublyLinkedList', 'SplQueue', 'SplObjectStorage', 'SplFixedArray',
    'ArrayObject', 'ArrayIterator', 'RecursiveArrayIterator', 'WeakMap', 'MultipleIterator', 'AppendIterator',
    'CachingIterator', 'RecursiveCachingIterator', 'RecursiveIteratorIterator', 'RecursiveTreeIterator', 'LimitIterator',
    'InfiniteIterator', 'NoRewindIterator', 'RegexIterator', 'RecursiveRegexIterator', 'RecursiveCallbackFilterIterator',
    'ParentIterator', 'SplTempFileObject', 'DateTime', 'DateTimeImmutable', 'DateTimeZone', 'DateInterval', 'DatePeriod',
    'Random\Randomizer', 'Random\Engine\Mt19937', 'SplFileObject', 'DirectoryIterator', 'RecursiveDirectoryIterator',
    'OpenStream', 'OpenStream', 'OpenStream', 'Autoloaders', 'Digest', 'Session'];

function pick(array $choices) { return $choices[array_rand($choices)]; }
function fresh(string $text) { return substr("$text.", 0, -1); }
function items() { return [new Mortal, fresh('aa') => [new Mortal, fresh('ab')], 2 => fresh('ac'), new Mortal]; }

function anything() {
    return match (mt_rand(0, 9)) {
        0, 1, 2 => mt_rand(0, 3),
        3 => fresh('aa') . mt_rand(0, 9),
        4, 5 => new Mortal,
        6 => items(),
        7 => pick(Run::$subjects ?: [null]),
        8, 9 => pick(Run::$kept ?: [null]),
    };
}

function argument(ReflectionParameter $parameter) {
    $type = pick(explode('|', ltrim((string) $parameter->getType(), '?')));
    return match (true) {
        $parameter->name === 'data' && isset(Run::$saved[$type]) => Run::$saved[$type],
        $parameter->name === 'filename', $parameter->name === 'directory' => 'meddling://a',
        $parameter->name === 'mode' && $type === 'string' => 'r+',
        $parameter->name === 'pattern' => '/a(.)/',
        $parameter->name === 'timezone' && $type === 'string' => pick(['Europe/Paris', '+01:00', 'EST']),
        $parameter->name === 'duration' => 'P1D',
        $parameter->name === 'datetime', $parameter->name === 'modifier' => pick(['2020-02-03', '+1 day']),
        $parameter->name === 'flags' => pick([0, 1, 2, 3, 16, 256]),
        $type === 'int', $type === 'float' => mt_rand(0, 4),
        $type === 'bool' => (bool) mt_rand(0, 1),
        $type === 'string' => mt_rand(0, 2) ? fresh("a,b\nc") : new Mortal,
        $type === 'array' => items(),
        $type === 'callable' => fn() => meddle() ?? mt_rand(-1, 1),
        $type === 'object' => pick([new Mortal, new Mortal, ...array_filter(Run::$kept, 'is_object')]),
        $type === 'Random\Engine' => new Mortal,
        $type === 'DateTimeInterface' => make('DateTime'),
        str_starts_with($type, 'Date') => make($type),
        $type === 'Traversable', str_ends_with($type, 'Iterator') => new Source(items()),
        $type === 'self', class_exists($type, false) => pick(Run::$subjects),
        default => anything(),
    };
}

function arguments(?ReflectionMethod $method) {
    $count = $method ? mt_rand($method->getNumberOfRequiredParameters(), $method->getNumberOfParameters()) : 0;
    return $count ? array_map('argument', array_slice($method->getParameters(), 0, $count)) : [];
}

/* The methods that a built-in class calls back, as a subclass that meddles would override them. */
function overrides(ReflectionClass $class) {
    $names = ['compare', 'getHash', 'getCurrentLine', 'callHasChildren', 'callGetChildren', 'beginChildren', 'endChildren',
              'nextElement', 'accept', pick(['offsetGet', 'offsetSet', 'offsetExists', 'count', 'current', 'valid', 'next'])];
    return implode(array_map(fn($name) => "#[ReturnTypeWillChange] function $name(...\$all) {
        meddle();
        return parent::$name(...\$all);
    }", array_filter($names, fn($name) => $class->hasMethod($name) && mt_rand(0, 3))));
}

function make(string $name) {
    $class = new ReflectionClass($name);
    if (!$class->isFinal() && mt_rand(0, 3)) {
        $members = overrides($class);
        $name = 'Heir' . md5($name . $members);
        if (!class_exists($name)) eval("class $name extends $class->name { public \$held; $members }");
    }
    return new $name(...$class->name === 'DatePeriod' ? [make('DateTime'), make('DateInterval'), 3] : arguments($class->getConstructor()));
}

function call(object $subject) {
    $method = pick(Run::$methods);
    return $subject->{$method->name}(...arguments($method));
}

/* Keeps a state that will replace the subject's own property, and so run a destructor, when it is restored. */
function save(object $subject) {
    if (property_exists($subject, 'held')) $subject->held = null;
    if (method_exists($subject, '__serialize')) Run::$saved['array'] = $subject->__serialize();
    if (method_exists($subject, 'serialize')) Run::$saved['string'] = $subject->serialize();
}

function restore(object $subject) {
    if (property_exists($subject, 'held')) $subject->held = new Mortal;
    $state = pick(Run::$saved);
    return is_array($state) ? $subject->__unserialize($state) : $subject->unserialize($state);
}

/* A history keeps to a few methods, so that the same ones meet often. The first takes arguments, and so may fill it. */
function choose_methods(string $class) {
    $all = new ReflectionClass($class)->getMethods(ReflectionMethod::IS_PUBLIC);
    $filling = array_filter($all, fn($method) => $method->getNumberOfParameters() && $method->name[0] !== '_');
    return [pick($filling ?: $all), ...array_map(fn() => pick($all), range(0, mt_rand(1, 6)))];
}

function act() {
    if (memory_get_usage() > Run::$most_memory) return;
    $subject = Run::$subjects[mt_rand(0, 4) ? 0 : 1];
    Run::$kept[mt_rand(0, 3)] = match (mt_rand(0, 19)) {
        0, 5 => mt_rand(0, 3) && Run::$saved ? restore($subject) : save($subject),
        1 => Run::$subjects[1] = clone $subject,
        2 => $subject[anything()] = anything(),
        3 => (function () use ($subject) { foreach ($subject as $key => $value) if (meddle() || Run::$credit-- < 0) break; })(),
        4 => pick([fn() => (array) $subject, fn() => unserialize(serialize($subject)),
                   fn() => $subject == Run::$subjects[1], fn() => gc_collect_cycles()])(),
        6, 7, 8, 9 => in_fiber(),
        default => call($subject),
    };
}

/* Starts a fiber that acts, or resumes or drops an earlier one. */
function in_fiber() {
    $slot = mt_rand(0, 2);
    $fiber = Run::$fibers[$slot] ?? null;
    Run::$fibers[$slot] = $fiber = (!Run::$throws || mt_rand(0, 5)) && $fiber?->isSuspended() ? $fiber : new Fiber('act');
    $fiber->isStarted() ? $fiber->resume() : $fiber->start();
}

function meddle() {
    if (Run::$depth > 2 || Run::$credit-- < 0 || !mt_rand(0, 2)) return null;
    if (Fiber::getCurrent() && mt_rand(0, 1)) return Fiber::suspend();
    Run::$depth++;
    try {
        act();
    } catch (Throwable $thrown) {
        if (Run::$throws && !mt_rand(0, 7)) throw $thrown;
    } finally {
        Run::$depth--;
    }
}

function attempt(int $credit, callable $step) {
    try {
        [Run::$depth, Run::$credit] = [0, $credit];
        try { $step(); } finally { Run::$credit = -1; }
    } catch (Throwable) {
    }
}

set_error_handler(fn() => meddle() ?? true);
ini_set('display_errors', 'stderr');
error_reporting(E_ERROR);
ob_start(fn() => '', 4096);
for ($seed = (int) $argv[1]; $seed <= $argv[2]; $seed++) {
    mt_srand($seed);
    Run::$throws = $seed % 2 == 0;
    foreach (CLASSES as $class) {
        fwrite(STDERR, "seed $seed $class\n");
        Run::$methods = choose_methods($class);
        Run::$most_memory = memory_get_usage() + 500000;
        attempt(-1, fn() => Run::$subjects = [make($class), make($class)]);
        for ($turn = mt_rand(0, 20); Run::$subjects && $turn; $turn--)
            attempt(-1, fn() => Run::$subjects[0]->{Run::$methods[0]->name}(...arguments(Run::$methods[0])));
        for ($turn = 0; Run::$subjects && $turn < 200; $turn++) attempt(16, 'act');
        foreach (['fibers', 'kept', 'saved', 'subjects'] as $list) attempt(-1, fn() => Run::$$list = []);
    }
}

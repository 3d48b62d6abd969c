<?php
// Runs random statements on a few variables. Each error handler, destructor, hook, magic method, iterator and callback
// that one reaches runs another on the same variables. Only a sanitizer can tell whether all went well.
//
// Its arguments are the first and the last seed.

const TEMPLATES = [
    'root' => '$a ¦ $a ¦ $b ¦ $b ¦ $local ¦ $c ¦ $local ¦ Box::$shared ¦ Box::$list',
    'place' => '<root> ¦ <root> ¦ <root>[<key>] ¦ <root>[<key>] ¦ <root>-><name> ¦ <root>-><name> ¦ <place>[<key>] ¦ <place>-><name>',
    'name' => 'p ¦ p ¦ text ¦ items ¦ hooked ¦ other ¦ {fresh("p")} ¦ {<read>}',
    'key' => '0 ¦ 0 ¦ 1 ¦ "p" ¦ "p" ¦ fresh("k") ¦ 1.5 ¦ null ¦ $undefined ¦ <read>',
    'read' => '<place> ¦ <place> ¦ <value> ¦ <place> ¦ <value> ¦ pause(<place>)',
    'callback' => '(fn(...$all) => meddle() ?? <read>) ¦ (function (&$first = null) { meddle(); return $first; }) ¦ new Magic ¦ [new Box, "pass"] ¦ ["Box", "make"]',
    'value' => 'null ¦ false ¦ 7 ¦ NAN ¦ fresh("12 a") ¦ fresh("ab") ¦ new Mortal ¦ new Mortal ¦ new Box(<read>) ¦ new Box(<read>) ¦ new Magic
        [<read>, <read>] ¦ ["p" => <read>, <key> => new Mortal] ¦ [new Mortal, fresh("x"), [new Mortal]] ¦ [&<place>] ¦ [...<place>]
        (object) ["p" => <read>] ¦ new ArrayObject([<read>, new Mortal]) ¦ SplFixedArray::fromArray([<read>, new Mortal]) ¦ new WeakMap
        new ArrayIterator(["p" => <read>, new Mortal]) ¦ (<read>)->make(<read>) ¦ call_user_func(<callback>, <read>)
        new SplObjectStorage ¦ new SplQueue ¦ wander(<read>) ¦ wander(<read>) ¦ ghost() ¦ proxy() ¦ <callback> ¦ (<read>)->pass(...)
        clone <read> ¦ clone(<read>, ["p" => <read>]) ¦ (array) <read> ¦ (object) <read> ¦ (string) <read> ¦ (int) <read>
        (<read> . <read>) ¦ (<read> + <read>) ¦ (<read> == <read>) ¦ (<read> <=> <read>) ¦ (<read> . "-" . <read> . <read>) ¦ (<place> ?? <read>)
        sprintf("%s %d", <read>, <read>) ¦ isset(<place>) ¦ empty(<place>) ¦ count(<read>) ¦ max(<read>, <read>) ¦ strlen(<read>)
        typed(<read>, <read>) ¦ typed(number: <read>, text: <read>) ¦ typed(...<read>) ¦ change(<place>, <read>) ¦ (<read>)(<read>)
        (<read>)->pass(<read>) ¦ (<read>)->missing(<read>) ¦ (<read>)->send(<read>) ¦ (<read>)->current() ¦ (<read>)->throw(new Exception)
        array_map(<callback>, <read>) ¦ array_filter(<read>, <callback>) ¦ array_reduce(<read>, <callback>) ¦ implode(<read>)
        usort(<place>, <callback>) ¦ array_walk(<place>, <callback>) ¦ sort(<place>) ¦ array_splice(<place>, 0, 1, <read>)
        array_pop(<place>) ¦ array_shift(<place>) ¦ array_push(<place>, <read>) ¦ next(<place>) ¦ in_array(<read>, <read>)
        array_unique(<read>) ¦ array_merge_recursive(<read>, <read>) ¦ array_column(<read>, "p") ¦ get_object_vars(<read>)
        unserialize(serialize(<read>)) ¦ json_encode(<read>) ¦ print_r(<read>, true) ¦ var_export(<read>, true) ¦ debug_backtrace()
        settype(<place>, "string") ¦ preg_match("/(a)/", <read>, <place>) ¦ str_replace(<read>, <read>, <read>, <place>)
        walk(<read>) ¦ walk(<read>) ¦ Fiber::getCurrent() ¦ new Exception("a") ¦ get_defined_vars() ¦ Closure::bind(<callback>, <read>) ¦ $$local
        iterator_to_array(new LimitIterator(<read>, 0, 3)) ¦ (function () use ($local, &$a) { static $kept; return [$kept = $local, $a]; })
        WeakReference::create(<read>) ¦ (<read>)->get() ¦ match (<read>) { 7 => <read>, <read> => 1 } ¦ (<place> = <read>)',
    'statement' => '<root> = <value>; ¦ <root> = <value>; ¦ <root> = <value>; ¦ <place> = <read>; ¦ <place> = <read>; ¦ <place>[] = <read>;
        <place> = &<place>; ¦ <place> = &pick_out(<place>, <key>); ¦ unset(<root>[<key>]); ¦ unset(<place>-><name>); ¦ unset($a); ¦ unset($b);
        <place> .= <read>; ¦ <place> += <read>; ¦ <place> ??= <read>; ¦ <place>++; ¦ <root> = <place>--; ¦ <value>; ¦ <value>;
        ["p" => <place>, 0 => <place>] = <read>; ¦ [<place>, [<place>]] = <read>; ¦ [&<place>, <place>] = <place>; ¦ echo <read>;
        foreach (<read> as <place> => <place>) { if (is_tired()) break; <statement> }
        foreach (<read> as $key => $item) { if (is_tired()) break; <statement> }
        foreach (<place> as $key => &$cell) { if (is_tired()) break; <statement> }
        try { <statement> } finally { <statement> } ¦ try { <statement> } catch (Throwable $a) { <statement> }
        switch (<read>) { case <read>: <statement> } ¦ extract(<read>, EXTR_IF_EXISTS | EXTR_REFS); ¦ <root> = compact("a", "b");
        if (ob_get_level() == 1) try { ob_start(<callback>, mt_rand(0, 2)); echo <read>; } finally { ob_end_flush(); } ¦ eval(\'$local = \' . "[\$local, meddle()];"); ¦ (<read>)->next();
        gc_collect_cycles(); ¦ in_fiber(); ¦ in_fiber(); ¦ new ReflectionClass(Box::class)->resetAsLazyGhost(<read>, <callback>);',
];

class Mortal {
    function __toString() { meddle(); return fresh('p'); }
    function __destruct() { meddle(); }
}

#[AllowDynamicProperties]
class Box extends Mortal {
    static $shared;
    static ?array $list = null;
    public string|int $text = 'a';
    public ?array $items = null;
    public $hooked { get { meddle(); return $this->hooked; } set { meddle(); $this->hooked = $value; } }
    function __construct(public $p = null) {}
    function __clone() { meddle(); }
    function pass($value = null) { meddle(); return $value; }
    static function make($value = null) { meddle(); return new static($value); }
}

class Magic extends Mortal implements ArrayAccess, Countable, Iterator, JsonSerializable {
    private $held;
    function &__get($name) { meddle(); return $this->held; }
    function __set($name, $value) { meddle(); $this->held = $value; }
    function __isset($name) { meddle(); return true; }
    function __unset($name) { meddle(); }
    function __call($name, $arguments) { meddle(); return $arguments; }
    function __invoke(...$arguments) { meddle(); return $arguments; }
    function __sleep() { meddle(); return ['held']; }
    function __wakeup() { meddle(); }
    function &offsetGet($key): mixed { meddle(); return $this->held; }
    function offsetSet($key, $value): void { meddle(); $this->held = $value; }
    function offsetExists($key): bool { meddle(); return true; }
    function offsetUnset($key): void { meddle(); }
    function count(): int { meddle(); return 1; }
    function jsonSerialize(): mixed { meddle(); return $this->held; }
    function rewind(): void { meddle(); }
    function next(): void { meddle(); }
    function valid(): bool { return mt_rand(0, 2) > 0; }
    function key(): mixed { meddle(); return mt_rand(0, 1) ? fresh('p') : new Mortal; }
    function current(): mixed { meddle(); return new Mortal; }
}

/* What the statements must not reach. */
class Run {
    static array $outer = [], $inner = [], $walks = [], $fibers = [];
    static int $depth = 0, $credit = -1;
}

function fresh(string $text) { return substr("$text.", 0, -1); }
function typed(string $text, int|float $number = 0, ...$rest): string { meddle(); return new Mortal; }
function change(&$variable, $value) { meddle(); return $variable = $value; }
function &pick_out(&$container, $key) { meddle(); return $container[$key]; }
/* A fiber that stayed inside an output handler would make the next use of a buffer fatal, and so end the run. */
function may_suspend() { return Fiber::getCurrent() && ob_get_level() < 2; }
function pause($value) { if (may_suspend() && !is_tired()) Fiber::suspend($value); return $value; }
function walk($local) { return Run::$walks[array_rand(Run::$walks)]($local); }
function is_tired() { return Run::$credit-- < 0; }
function ghost() { return new ReflectionClass(Box::class)->newLazyGhost(function ($box) { meddle(); $box->p = [new Mortal]; }); }
function proxy() { return new ReflectionClass(Box::class)->newLazyProxy(fn() => meddle() ?? new Box(new Mortal)); }

/* Something in which most places exist. */
function nest(int $depth = 0) {
    $members = fn() => ['p' => nest($depth + 1), 0 => nest($depth + 1), 'k' => fresh('1 a'), 1 => new Mortal];
    return match (mt_rand($depth < 2 ? 0 : 6, 11)) {
        0, 1 => $members(),
        2 => (object) $members(),
        3, 4 => new Box(nest($depth + 1)),
        5 => mt_rand(0, 3) ? new ArrayObject($members(), mt_rand(0, 2)) : SplFixedArray::fromArray(array_values($members())),
        6 => new Magic,
        7 => mt_rand(0, 1) ? ghost() : proxy(),
        8 => mt_rand(0, 1) ? wander(new Magic) : new Mortal,
        9 => [new Mortal, new Mortal],
        10 => mt_rand(0, 1) ? fresh('1 a') : false,
        11 => new Box,
    };
}

function wander($source) {
    try {
        $sent = yield new Mortal => new Mortal;
        meddle();
        yield from is_iterable($source) ? $source : (is_iterable($sent) ? $sent : [new Mortal]);
        return new Mortal;
    } finally {
        meddle();
    }
}

/* Starts a fiber that meddles, or resumes or drops an earlier one. */
function in_fiber() {
    $fiber = &Run::$fibers[mt_rand(0, 2)];
    $fiber = mt_rand(0, 3) && $fiber?->isSuspended() ? $fiber : new Fiber(fn() => meddle() ?? meddle());
    $running = $fiber;
    $running->isStarted() ? $running->resume() : $running->start();
}

function meddle() {
    if (Run::$depth > 2 || is_tired() || !mt_rand(0, 3)) return null;
    if (may_suspend() && !mt_rand(0, 2)) Fiber::suspend();
    Run::$depth++;
    try {
        Run::$inner[array_rand(Run::$inner)](nest(1));
    } catch (Throwable $thrown) {
        if (!mt_rand(0, 3)) throw $thrown;
    } finally {
        Run::$depth--;
    }
}

function expand(string $kind, int $depth = 0) {
    $choices = preg_split('/ ¦ |\n */', TEMPLATES[$kind]);
    $template = $choices[mt_rand(0, $depth > 3 ? min(2, count($choices) - 1) : count($choices) - 1)];
    return preg_replace_callback('/<([a-z]+)>/', fn($match) => expand($match[1], $depth + 1), $template);
}

/* A function in which the statements' variables are the globals, apart from its parameter. */
function compile(string $body) {
    return eval('return function ($local) {' . preg_replace('/(?<!Throwable |, &)\$([abc])\b/', '$GLOBALS["$1"]', $body) . '};');
}

function prepare(int $seed) {
    mt_srand($seed);
    Run::$outer = Run::$inner = Run::$walks = [];
    for ($count = 0; $count < 60; $count++) {
        Run::$outer[] = expand('statement');
        Run::$inner[] = compile(mt_rand(0, 2) ? expand('statement') : expand('place') . ' = null;');
        if ($count % 4) continue;
        $body = expand('statement') . expand('statement') . 'yield from $local;';
        Run::$walks[] = compile(str_replace('pause(', '(yield ', $body));
    }
}

/* With phtml.stress_fail_allocation, this finds the variables as a fatal error left them. */
register_shutdown_function(function () {
    for ($turn = 0; Run::$inner && $turn < 100; $turn++) {
        try {
            [Run::$depth, Run::$credit] = [0, 12];
            try { meddle(); } finally { Run::$credit = -1; }
        } catch (Throwable) {
        }
    }
});
set_error_handler(fn() => meddle() ?? true);
ob_start(fn() => '', 4096);
for ($seed = (int) $argv[1]; $seed <= $argv[2]; $seed++) {
    fwrite(STDERR, "seed $seed\n");
    prepare($seed);
    for ($turn = 0; $turn < 600; $turn++) {
        try {
            try {
                if ($turn % 4 == 0) ${['a', 'b', 'c', 'local'][mt_rand(0, 3)]} = nest();
                Run::$credit = 12;
                eval(Run::$outer[array_rand(Run::$outer)]);
            } finally {
                Run::$credit = -1;
            }
        } catch (Throwable) {
        }
    }
    try {
        unset($a, $b, $c, $local, $key, $item, $cell);
        [Box::$shared, Box::$list, Run::$depth, Run::$fibers] = [null, null, 0, []];
    } catch (Throwable) {
    }
}

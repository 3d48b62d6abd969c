--TEST--
Code that runs while an object is being freed cannot get it back
--FILE--
<?php
class Last
{
    public function __construct(public Closure $act) {}
    public function __destruct() { ($this->act)(); }
}
class Closer
{
    public static Closure $act;
    public $context;
    public function stream_open() { return true; }
    public function stream_close() { (self::$act)(); }
}
stream_wrapper_register('closer', Closer::class);

$target = new stdClass;
$document = new DOMDocument;
$document->loadXML('<root/>');
$statement = new PDO('sqlite::memory:')->query('select 7 as number');
$kinds = [
    [fn () => WeakReference::create($target), fn ($reference) => $reference->get() === $target],
    [fn () => $document->documentElement, fn ($element) => $element === $document->firstChild],
    [fn () => $statement->execute() ? $statement->fetch(PDO::FETCH_LAZY) : null, fn ($row) => $row->number === 7],
];
$map = new WeakMap;
foreach ($kinds as [$fetch, $is_whole]) {
    $fetch_again = function () use ($fetch, &$again) { $again = $fetch(); };
    $map[$fetch()] = new Last($fetch_again);
    $others = [new stdClass, new stdClass];
    var_dump($is_whole($again));
    $again = null;

    Closer::$act = $fetch_again;
    $cycle = (object) ['stream' => fopen('closer://', 'r'), 'dying' => $fetch()];
    $cycle->self = $cycle;
    $map[$cycle] = fopen('closer://', 'r');
    $cycle = null;
    gc_collect_cycles();
    var_dump($is_whole($again));
    $again = null;
}

[$first, $second] = [new stdClass, new stdClass];
[$first->other, $second->other] = [$second, $first];
[$map[$first], $map[$second]] = [fopen('closer://', 'r'), fopen('closer://', 'r')];
Closer::$act = fn () => print count($map) . " keys\n";
$first = $second = null;
gc_collect_cycles();
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
0 keys
0 keys

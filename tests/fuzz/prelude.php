<?php
// What every generated program starts with. See programs.py.
const THREE = 3, WORD = 'word', PAIR = [1, 'k' => 2.5];

function text($value, $depth = 0) {
    if (is_scalar($value) || $value === null) return var_export(is_string($value) ? substr($value, 0, 60) : $value, true);
    $text = get_debug_type($value);
    if ($depth > 2 || $value instanceof \Closure) return $text;
    foreach (array_slice((array) $value, 0, 12, true) as $key => $item) $text .= " $key=" . text($item, $depth + 1);
    return "[$text]";
}
function show(...$values) { foreach ($values as $value) echo text($value), ' '; echo "\n"; }
function caught($error) { echo $error::class, ': ', $error->getMessage(), ' @', $error->getLine(), "\n"; }
function noted($value) { echo '<', text($value), '>'; return $value; }
function change(&$variable, $value) { $old = $variable; $variable = $value; return $old; }
function &element(&$array, $key) { return $array[$key]; }
function twice(int $number): int|float { return $number * 2; }
function half(float $number): float { return $number / 2; }
function label(string $text, ?int $number = null, ...$rest): string { return $text . $number . count($rest); }
function fib(int $n): int { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); }
function counter() { static $count = 0; return ++$count; }
function items(...$items) { try { yield from $items; } finally { echo '(end)'; } }

enum Level: int { case Low = 1; case High = 2; }

#[\AllowDynamicProperties]
class Base {
    const LIMIT = 4;
    static $shared = 1, $list = [];
    static int $total = 0;
    public int $i = 1;
    public float $f = 0.5;
    public string $s = 'p';
    public array $a = [1, 2];
    public ?Base $o = null;
    public int $unset;
    public int $hooked = 0 { get => $this->hooked + 1; set { echo '(set)'; $this->hooked = $value; } }
    private $own = 'base';
    function __construct(public readonly int $id = 0, public $m = null) {}
    function get() { return $this->m; }
    function number(): int { return $this->i; }
    function with($value): static { $this->m = $value; return $this; }
    static function make(int $id): static { return new static($id); }
}
class Loud extends Base {
    const LIMIT = 2;
    static $shared = 'loud';
    private $own = 'loud';
    function number(): int { return parent::number() % 7 + static::LIMIT; }
    function __toString() { echo '(text)'; return "$this->id"; }
    function __destruct() { echo "(gone $this->id)"; }
}
class Magic extends Base implements \ArrayAccess, \Countable, \IteratorAggregate {
    function __get($name) { echo "(get $name)"; return $this->a[$name] ?? 5; }
    function __set($name, $value) { echo "(set $name)"; $this->a[$name] = $value; }
    function __isset($name) { echo "(isset $name)"; return isset($this->a[$name]); }
    function offsetGet($key): mixed { echo '(at)'; return $this->a[$key] ?? 6; }
    function offsetSet($key, $value): void { echo '(put)'; $this->a[$key ?? 9] = $value; }
    function offsetExists($key): bool { echo '(has)'; return isset($this->a[$key]); }
    function offsetUnset($key): void { unset($this->a[$key]); }
    function count(): int { return 2; }
    function getIterator(): \Iterator { return items(1, 'b'); }
}

// It changes a global, which the instruction that warned may be in the middle of using.
set_error_handler(function ($level, $message, $file, $line) {
    if (error_reporting() & $level) echo "{{$message} @$line}";
    if (MEDDLES) $GLOBALS['m1'] = $line;
});

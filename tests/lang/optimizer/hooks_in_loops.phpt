--TEST--
Hooks and magic methods do the same once their lookup is remembered
--FILE--
<?php
class Gauge {
    public int $level = 0 {
        get => $this->level + 1;
        set { $this->level = $value * 2; $this->level++; }
    }
    public array $marks = [] { set { $this->marks[] = count($value); } }
    public string $label { get => $this->label ??= "made$this->level"; }
    public int $double { get => $this->level * 2; }
    public int $linked = 1 { get => $this->linked + ($this->next?->linked ?? 0); }
    public ?Gauge $next = null;
    private $hidden = 'own';

    function __get($name) { return "magic $name"; }
    function hidden() { return $this->hidden; }
}

class Steep extends Gauge {
    public int $level = 0 {
        get => parent::$level::get() * 10 + $this->level;
        set { parent::$level::set($value + 1); }
    }
}

$ghost = new ReflectionClass(Gauge::class)->newLazyGhost(function ($gauge) { echo "woken\n"; $gauge->level = 50; });
$proxy = new ReflectionClass(Gauge::class)->newLazyProxy(fn() => new Gauge);
foreach ([new Gauge, new Steep, $ghost, $proxy] as $gauge) {
    $gauge->next = new Gauge;
    for ($i = 0; $i < 3; $i++) {
        $gauge->level = $i;
        $gauge->marks = range(0, $i);
        echo "$gauge->level $gauge->double $gauge->label $gauge->linked ", implode(',', $gauge->marks);
        echo " $gauge->hidden, $gauge->absent, {$gauge->hidden()}\n";
    }
}

class Strict {
    public int $count { get => $this->count; set(int|string $value) { $this->count = $value; } }
}
$strict = new Strict;
foreach ([fn() => $strict->count, fn() => $strict->count = '7', fn() => $strict->count = 'x', fn() => $strict->count] as $try) {
    try {
        var_dump($try());
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
2 4 made2 2 1 magic hidden, magic absent, own
4 8 made2 2 1,2 magic hidden, magic absent, own
6 12 made2 2 1,2,3 magic hidden, magic absent, own
43 86 made43 2 1 magic hidden, magic absent, own
65 130 made43 2 1,2 magic hidden, magic absent, own
87 174 made43 2 1,2,3 magic hidden, magic absent, own
woken
2 4 made2 2 1 magic hidden, magic absent, own
4 8 made2 2 1,2 magic hidden, magic absent, own
6 12 made2 2 1,2,3 magic hidden, magic absent, own
2 4 made2 2 1 magic hidden, magic absent, own
4 8 made2 2 1,2 magic hidden, magic absent, own
6 12 made2 2 1,2,3 magic hidden, magic absent, own
Typed property Strict::$count must not be accessed before initialization
string(1) "7"
Cannot assign string to property Strict::$count of type int
int(7)

--TEST--
A getter gives what a call would, whatever its property holds
--FILE--
<?php
class Base {
    private $hidden = 'base';
    protected ?Base $next = null;
    public int $typed;
    public $loose = '12';
    function hidden() { return $this->hidden; }
    function next(): ?Base { return $this->next; }
    function typed() { return $this->typed; }
    function loose(): int { return $this->loose; }
    function looseObject(): Base { return $this->loose; }
    function link(Base $next): static { $this->next = $next; return $this; }
    function forget() { unset($this->hidden); }
    function __get($name) { return "magic $name"; }
}
class Child extends Base {
    private $hidden = 'child';
    public $loose = 3 { get => $this->loose * 2; }
}
class Noisy extends Base { function __destruct() { echo "destructed\n"; } }
function attempt(Closure $step) {
    for ($turn = 0; $turn < 2; $turn++) {
        try { $outcome = json_encode($step()); } catch (Error $error) { $outcome = $error->getMessage(); }
    }
    echo $outcome, "\n";
}
foreach ([new Base, new Child] as $object) {
    attempt(fn() => [$object->hidden(), $object->next(), $object->loose()]);
    attempt(fn() => $object->typed());
    attempt(fn() => $object->looseObject());
    $object->typed = 1;
    $alias = &$object->typed;
    attempt(fn() => $object->typed());
    $object->forget();
    attempt(fn() => $object->hidden());
}
attempt(fn() => (new Noisy)->hidden());
attempt(fn() => (new ReflectionClass(Base::class))->newLazyGhost(function ($ghost) { $ghost->typed = 7; })->typed());
function cycle() { $object = new Noisy; return $object->link($object); }
for ($turn = 0; $turn < 2; $turn++) { cycle()->hidden(); var_dump(gc_collect_cycles()); }
--EXPECT--
["base",null,12]
Typed property Base::$typed must not be accessed before initialization
Base::looseObject(): Return value must be of type Base, string returned
1
"magic hidden"
["base",null,6]
Typed property Base::$typed must not be accessed before initialization
Base::looseObject(): Return value must be of type Base, int returned
1
"magic hidden"
destructed
destructed
"base"
7
destructed
int(1)
destructed
int(1)

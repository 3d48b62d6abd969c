--TEST--
Traits are combined under insteadof and as, and each user has its own statics
--FILE--
<?php
trait Hello { static $calls = 0; const GREETING = 'hi'; function say() { return 'hello'; } function count() { static $n = 0; return ++$n; } }
trait World { function say() { return 'world'; } abstract function name(): string; }
class Base { function name(): string { return 'base'; } function say() { return 'base'; } }
class One extends Base { use Hello, World { Hello::say insteadof World; World::say as protected other; count as tally; }
    function both() { return $this->say() . ' ' . $this->other() . ' ' . $this->name(); } }
class Two { use Hello; }
One::$calls++;
$one = new One;
var_dump($one->both(), $one->count(), $one->count(), $one->tally(), (new Two)->count(), Two::$calls, One::GREETING);
print_r(get_class_methods($one));
--EXPECT--
string(16) "hello world base"
int(1)
int(2)
int(1)
int(1)
int(0)
string(2) "hi"
Array
(
    [0] => both
    [1] => say
    [2] => tally
    [3] => count
    [4] => name
)

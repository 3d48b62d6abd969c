--TEST--
A class that is being loaded is not asked for again, whichever fiber ends first
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "load $name\n";
    var_dump(class_exists(strtoupper($name)));
    Fiber::getCurrent() && Fiber::suspend();
    str_starts_with($name, 'Real') && eval("class $name {}");
});
$fibers = [];
foreach (['RealFirst', 'Absent', '\RealLast'] as $name) {
    $fibers[] = $fiber = new Fiber(fn () => var_dump(class_exists($name)));
    $fiber->start();
}
$fibers[0]->resume();
var_dump(class_exists('absent'), class_exists('realfirst'));
$fibers[1]->resume();
var_dump(class_exists('absent'), class_exists('reallast'));
$fibers[2]->resume();

foreach (['a-b', 'A\Name\That\Is\Longer\Than\A\Block/', "early fault in a name of some length", "Caf\xc3\xa9_09\\Zz", '@', '['] as $name) {
    class_exists($name);
}
--EXPECT--
load RealFirst
bool(false)
load Absent
bool(false)
load RealLast
bool(false)
bool(true)
bool(false)
bool(true)
bool(false)
load absent
bool(false)
bool(false)
bool(false)
bool(true)
load Café_09\Zz
bool(false)

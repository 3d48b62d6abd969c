--TEST--
A class's own constants give the same results wherever they are folded
--FILE--
<?php
class Flags { const READ = 1, WRITE = self::READ << 1, BOTH = Flags::READ | self::WRITE, EARLY = self::LATE, LATE = 'late', NONE = null;
    public float $mask = self::BOTH;
    static function both() { return [self::BOTH, static::BOTH, self::EARLY]; }
    static function rebound() { return function () { return self::READ; }; }
    static function none(int $value = self::NONE) {} }
class Other extends Flags { const READ = 8, BOTH = 9; }
echo json_encode([Other::both(), new Flags, Flags::rebound()->bindTo(null, Other::class)()]), "\n";
echo (new ReflectionMethod('Flags', 'none'))->getParameters()[0], "\n";
--EXPECT--
[[3,9,"late"],{"mask":3},8]
Parameter #0 [ <optional> int $value = self::NONE ]

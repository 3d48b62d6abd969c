--TEST--
switch and match on constants and enum cases choose the same arm each time
--FILE--
<?php
namespace App;
enum Kind { case Word; case Number; case Space; case Other; const Text = self::Word; }
final class Codes { const LOW = -1; const ONE = 1; const TEXT = 'text'; private const SECRET = 2; #[\Deprecated] const OLD = 7; }
class Base {
    const A = 1; const B = 2; const C = 3;
    function own($n) { return match ($n) { self::A => 'a', self::B => 'b', self::C => 'c', Codes::LOW => 'low', default => '-' }; }
    function late($n) { return match ($n) { static::A => 'a', static::B => 'b', static::C => 'c', default => '-' }; }
    function closure() { return fn($n) => match ($n) { self::A => 'a', self::B => 'b', self::C => 'c', default => '-' }; }
}
class Child extends Base { const A = 3; const C = 1; }
function kind($kind) { return match ($kind) { Kind::Text => 'text', Kind::Word => 'word', Kind::Number, Kind::Space => 'plain' }; }
function loose($value) {
    switch ($value) { case Later::ZERO: return 'zero'; case '1': return 'one'; case Codes::TEXT: return 'text'; case E_WARNING: return 'two'; case Base::class: return 'class'; }
    return '-';
}
function digit($text) { return match ($text) { '1' => 'one', '01' => 'padded', '1.0' => 'float', default => '-' }; }
function old($n) { return match ($n) { Codes::OLD => 'old', 1 => 'a', 2 => 'b', Later::ZERO => 'zero' }; }
class Later { const ZERO = 0; }
set_error_handler(function ($level, $message) { echo "[$message] "; });
for ($round = 0; $round < 2; $round++) {
    foreach ([new Base, new Child] as $object) {
        $closure = $object->closure()->bindTo($object, $object);
        foreach ([1, 3, -1, 1.0, '1'] as $n) echo $object->own($n), $object->late($n), $closure($n), ' ';
    }
    foreach ([...Kind::cases(), new \stdClass] as $kind) {
        try { echo kind($kind), ' '; } catch (\UnhandledMatchError) { echo 'unhandled '; }
    }
    foreach ([0, null, 1, '01', true, 'text', strtolower('TEXT'), strtolower('NEXT'), 2, 1 << 61, 9, Base::class, Kind::Word] as $value) echo loose($value), ' ';
    echo digit('1'), digit('01'), digit(1), "\n";
}
echo old(2), "\n", old(2), "\n";
try { Codes::SECRET; } catch (\Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
aaa ccc low-- --- --- acc caa low-- --- --- text plain plain unhandled unhandled zero zero one one one text text - two - - class - onepadded-
aaa ccc low-- --- --- acc caa low-- --- --- text plain plain unhandled unhandled zero zero one one one text text - two - - class - onepadded-
[Constant App\Codes::OLD is deprecated] b
[Constant App\Codes::OLD is deprecated] b
Cannot access private constant App\Codes::SECRET

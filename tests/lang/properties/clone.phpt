--TEST--
clone may set each readonly property once, in __clone() and again for its changes
--FILE--
<?php
class Point { function __construct(public readonly int $x, public readonly int $y) {}
    function __clone() { $this->y = $this->y + 1; try { $this->y = 0; } catch (Error $e) { echo $e->getMessage(), "\n"; } }
    function with(array $changes) { return clone($this, $changes); } }
$p = new Point(1, 2);
echo json_encode([$p, $p->with(['x' => '7']), $p->with(['y' => 9])]), "\n";
foreach ([fn() => clone($p, ['x' => 0]), fn() => clone new Exception] as $attempt)
    try { $attempt(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
Cannot modify readonly property Point::$y
Cannot modify readonly property Point::$y
[{"x":1,"y":2},{"x":7,"y":3},{"x":1,"y":9}]
Cannot modify readonly property Point::$y
Cannot modify protected(set) readonly property Point::$x from global scope
Trying to clone an uncloneable object of class Exception

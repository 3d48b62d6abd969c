--TEST--
Writes that are repeated keep to a property's type, and to readonly
--FILE--
<?php
class Shape
{
    public float $width;
    public ?float $height = null;
    public int $count = 1;
    public static ?Shape $last = null;
    public static int $total = 0;
    public function __construct(public readonly float $depth, public readonly string $label = "box") {}
    public function deepen($by) { $this->depth = $by; }
    public function relabel() { $this->label[0] = "f"; }
    public function area($area): float { return $area; }
    public function nothing(): float { return 0; }
}
function attempt(callable $write)
{
    for ($turn = 0; $turn < 3; $turn++) {
        try { $outcomes[] = var_export($write(new Shape(1)), true); } catch (Error $error) { $outcomes[] = $error->getMessage(); }
    }
    echo implode(" / ", array_unique($outcomes)), "\n";
}
attempt(fn($shape) => $shape->width = 2);
attempt(function ($shape) { $shape->height = 2; $shape->height = 3; return $shape->height; });
attempt(fn($shape) => $shape->deepen(2));
attempt(fn($shape) => $shape->relabel());
attempt(fn($shape) => $shape->area(4) + $shape->nothing());
attempt(fn($shape) => $shape->nothing());
attempt(fn($shape) => $shape->count += 1.0);
attempt(function ($shape) { $shape->count = PHP_INT_MAX; return $shape->count++; });
attempt(function ($shape) { $alias = &$shape->count; return $alias *= 2.0; });
attempt(function ($shape) { $alias = &$shape->count; return $shape->count = "7"; });
attempt(function ($shape) { $alias = &$shape->count; $list = [&$alias]; return $list[0] = "seven"; });
attempt(function ($shape) { Shape::$last = $shape; Shape::$last = null; return Shape::$last; });
attempt(function ($shape) { Shape::$last = $shape; Shape::$last = new stdClass; });
attempt(fn() => Shape::$total = "12");
attempt(fn() => Shape::$total *= 1.0);
--EXPECT--
2.0
3.0
Cannot modify readonly property Shape::$depth
Cannot indirectly modify readonly property Shape::$label
4.0
0.0
2
Cannot increment property Shape::$count of type int past its maximal value
2
7
Cannot assign string to reference held by property Shape::$count of type int
NULL
Cannot assign stdClass to property Shape::$last of type ?Shape
12
12

--TEST--
A cycle is collected when the last way into it was the result of a call
--FILE--
<?php
class Ring
{
    public static int $alive = 0;
    public $self, $size = 1;
    public function __construct() { self::$alive++; }
    public function __destruct() { self::$alive--; }
}

function returned() { $ring = new Ring; $ring->self = $ring; return $ring; }
function tied(Ring $ring): Ring { $ring->self = $ring; return $ring; }
function parameter() { return tied(new Ring); }
function collected() { $ring = returned(); gc_collect_cycles(); return $ring; }

$uses = [
    function ($make) { $make(); },
    fn($make) => $make()->size,
    fn($make) => isset($make()->size),
    fn($make) => $make() instanceof Ring,
    fn($make) => $make() ? 1 : 0,
    fn($make) => $make() === null,
    fn($make) => spl_object_id($make()),
];
foreach (["returned", "parameter", "collected"] as $make) {
    echo $make, ":";
    foreach ($uses as $use) {
        $use($make);
        gc_collect_cycles();
        echo " ", Ring::$alive;
    }
    echo "\n";
}
--EXPECT--
returned: 0 0 0 0 0 0 0
parameter: 0 0 0 0 0 0 0
collected: 0 0 0 0 0 0 0

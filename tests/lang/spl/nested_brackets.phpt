--TEST--
Brackets write through one of SPL's structures into another
--FILE--
<?php
class Noisy { function __construct(public Closure $last) {} function __destruct() { ($this->last)(); } }
class Logged extends SplFixedArray {
    function offsetGet($index): mixed { echo "get $index\n"; return parent::offsetGet($index); }
}
function fill($grid) {
    for ($y = 0; $y < 2; $y++)
        for ($x = 0; $x < 2; $x++)
            $grid[$y][$x] = "$y$x";
    echo json_encode([[...$grid[0]], [...$grid[1]]]), "\n";
}
fill(SplFixedArray::fromArray([new SplFixedArray(2), new SplFixedArray(2)]));
fill(new ArrayObject([new ArrayObject([0, 0]), new ArrayObject]));
$logged = new Logged(2);
[$logged[0], $logged[1]] = [new SplFixedArray(2), new SplFixedArray(2)];
fill($logged);

function drop_row_meanwhile() {
    $grid = SplFixedArray::fromArray([new SplFixedArray(1)]);
    $grid[0][0] = new Noisy(function () use ($grid) { echo $grid[0][0], "\n"; $grid[0] = null; });
    $grid[0][0] = 'replaced';
    var_dump($grid[0]);
}
drop_row_meanwhile();

function only_holder() { return SplFixedArray::fromArray([new Noisy(fn() => print "released\n")]); }
only_holder()[0] = 1;
echo "end\n";
--EXPECT--
[["00","01"],["10","11"]]
[["00","01"],["10","11"]]
get 0
get 0
get 1
get 1
get 0
get 1
[["00","01"],["10","11"]]
replaced
NULL
released
end

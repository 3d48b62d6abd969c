--TEST--
A generator passes extra, variadic, named and unpacked arguments
--FILE--
<?php
function gathered($first, $second = "none", ...$rest) { return "$first $second " . json_encode($rest); }
function ignoring($first) { return count(func_get_args()); }
class Pair
{
    public function __construct(public $left = 0, public $right = 0) {}
    public function failing(...$reasons) { throw new Exception(implode(",", $reasons)); }
}
function calls($list)
{
    for ($turn = 0; $turn < 2; $turn++) {
        yield gathered(1, 2, "x$turn", [4]);
        yield gathered(second: "b$turn", first: yield "asked");
        yield gathered(...$list) . call_user_func_array("gathered", $list) . max(...$list);
        yield ignoring(1, 2, "x$turn") . json_encode(new Pair(right: $turn));
        try { (new Pair)->failing(...$list); } catch (Exception $exception) { yield $exception->getMessage(); }
        try { yield ignoring(); } catch (ArgumentCountError) { yield "too few"; }
    }
}
foreach (calls([7, 8, 9]) as $line)
    echo $line, "\n";
--EXPECT--
1 2 ["x0",[4]]
asked
 b0 []
7 8 [9]7 8 [9]9
3{"left":0,"right":0}
7,8,9
too few
1 2 ["x1",[4]]
asked
 b1 []
7 8 [9]7 8 [9]9
3{"left":0,"right":1}
7,8,9
too few

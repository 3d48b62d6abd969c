--TEST--
A return releases its locals in order, however few they are
--FILE--
<?php
class Loud
{
    function __construct(public $name) {}
    function __destruct() { echo "$this->name "; }
}

function none() { return 1; }
function one($a) { return 1; }
function two($a, $b) { return $b; }
function three($a, $b, $c) { return [$a->name]; }
function rest(...$all) { return 1; }
function one_and_rest($a, ...$all) { return 1; }
function early($a) { if ($a) return 1; $b = new Loud('b'); return 2; }
function refused($a): int { return 'text'; }
function widened($a): float { return 1; }

none(new Loud('extra'));
one(new Loud('a'));
echo "\n";
$kept = two(new Loud('a'), new Loud('b'));
echo "then ";
unset($kept);
three(new Loud('a'), new Loud('b'), new Loud('c'));
echo "\n";
rest(new Loud('a'), new Loud('b'));
one_and_rest(new Loud('c'), new Loud('d'));
early(new Loud('e'));
early(null);
echo "\n";
$captured = new Loud('captured');
$closure = function ($a) use ($captured) { return 1; };
$closure(new Loud('a'));
unset($closure, $captured);
var_dump(widened(new Loud('a')));
try {
    refused(1);
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
extra a 
a then b a b c 
a b c d e b 
a captured a float(1)
refused(): Return value must be of type int, string returned

--TEST--
Locals go by value or by reference to a method that takes both
--FILE--
<?php
class Mixer {
    function first(&$a, $b, $c) { $a++; $b++; $c++; }
    function second($a, &$b, $c) { $a++; $b++; $c++; }
    function rest($a, $b, &...$more) { $a++; $b++; foreach ($more as &$one) $one++; }
}
function run(Mixer $mixer) {
    $x = $y = $z = $w = 0;
    for ($turn = 0; $turn < 3; $turn++) {
        $mixer->first($x, $y, $z);
        $mixer->second($x, $y, $z);
        $mixer->second($z, $y, $x);
        $mixer->rest($x, $y, $z, $w);
        echo "$x $y $z $w\n";
    }
    $mixer->second($x, $fresh, $z);
    var_dump($fresh);
}
run(new Mixer);
--EXPECT--
1 2 1 1
2 4 2 2
3 6 3 3
int(1)

--TEST--
Keys that were made at run time outlive the array that they were first added to
--FILE--
<?php
function literal() { return ['kept' => 1, 5 => 2]; }
$name = fn($number) => str_repeat('k', $number);
$list = [1, 2, 3];
array_pop($list);
foreach ([literal(), $list, []] as $array) {
    $array[$name(2)] = 'added';
    $copy = $array;
    $copy[$name(3)] = 'copied';
    unset($array);
    $sorted = $copy + literal();
    ksort($sorted);
    array_splice($copy, 0, 1);
    $noise = [$name(2) . '', strrev('zz'), strrev('zzz')];
    echo json_encode([$copy, $sorted]), "\n";
}
$before = memory_get_usage();
for ($turn = 0; $turn < 20000; $turn++) {
    $array = literal();
    $array["key $turn"] = $turn;
    $copy = $array;
    $copy[] = 1;
}
var_dump(memory_get_usage() - $before < 100000);
--EXPECT--
[{"0":2,"kk":"added","kkk":"copied"},{"5":2,"kept":1,"kk":"added","kkk":"copied"}]
[{"0":2,"kk":"added","kkk":"copied"},{"0":1,"1":2,"5":2,"kept":1,"kk":"added","kkk":"copied"}]
[{"kkk":"copied"},{"5":2,"kept":1,"kk":"added","kkk":"copied"}]
bool(true)

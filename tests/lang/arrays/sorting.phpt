--TEST--
Sorting is stable for every kind of element, short or long
--FILE--
<?php
mt_srand(1);
$makers = [
    'int' => fn () => mt_rand(-50, 50),
    'wide' => fn () => mt_rand(PHP_INT_MIN, PHP_INT_MAX),
    'float' => fn () => mt_rand(-20, 20) / 4.0 * (mt_rand(0, 1) ? 1.0 : -1.0),
    'text' => fn () => 'a long prefix ' . mt_rand(0, 30),
    'short' => fn () => substr("k\0\xffab", mt_rand(0, 3), mt_rand(0, 3)),
    'numeric' => fn () => mt_rand(0, 99) . '.0',
];
foreach ($makers as $kind => $make) {
    foreach ([5, 300] as $size) {
        for ($values = []; count($values) < $size;) {
            $values['k' . mt_rand()] = $make();
        }
        $outcomes = [];
        foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort', 'krsort'] as $sort) {
            foreach ([SORT_REGULAR, SORT_STRING, SORT_NUMERIC, SORT_NATURAL | SORT_FLAG_CASE] as $flags) {
                $copy = $values;
                $sort($copy, $flags);
                $outcomes[] = $copy;
            }
        }
        uasort($values, fn ($a, $b) => $b <=> $a);
        echo "$kind $size ", md5(serialize([$outcomes, $values])), "\n";
    }
}
$names = ['b', 'a', 'b', 'a'];
$ages = ['x' => 1, 2, 3, 4];
array_multisort($names, $ages, SORT_DESC);
echo json_encode([$names, $ages]), "\n";
--EXPECT--
int 5 7be1387afb6ea120c3e06c5d80533920
int 300 ab1a63b11b673808ac703e9621c9656b
wide 5 b5f407c84b8acd3e030dbefe07a84c50
wide 300 016f116f259b86171dc1ed2a945bade7
float 5 7ed96aa78e332e78de8dffb806bf5ca1
float 300 f1bb77e08759521b8f06f7c622ae290a
text 5 23d5cd8d256c2a8e7d68648cfbf08a41
text 300 1e1e8ccf400cd1c5aa15664baa61a57c
short 5 0251ad79ab818dbc01b07acf80c04582
short 300 26b9380c58ca9ea7dd0e345c6e6b13d9
numeric 5 7239dd9d9e4dfb9d46bc007ac0001862
numeric 300 255079303d2b2df434737fae9a99147d
[["a","a","b","b"],{"0":4,"1":2,"2":3,"x":1}]

--TEST--
A write in place never shows in another holder of the value
--FILE--
<?php
function bytes($position, $byte) {
    $text = str_repeat('a', 3);
    $seen = [$text => 1];
    $text[$position] = $byte;
    $before = isset($seen[$text]);
    $text[$position] = 'a';
    $copy = $text;
    $text[0] = $byte;
    echo json_encode([$text, $copy, $before, isset($seen[$copy]), $seen]), "\n";
}
bytes(1, 'b');
bytes(-1, 'c');
bytes(4, 'd');
function records() {
    $object = (object) ['list' => [1], 'inner' => new stdClass];
    $clone = clone $object;
    $cast = (array) $object;
    $object->list[] = 2;
    $object->list[] = 3;
    $object->inner->name = 'x';
    echo json_encode([$object, $clone, $cast]), "\n";
}
records();
function nested(array $outer, $key) {
    $copy = $outer;
    unset($outer['a']['b'], $outer[$key]['c'], $outer['none']['d']);
    echo json_encode([$outer, $copy]), "\n";
}
nested(['a' => ['b' => 1, 'c' => 2, 'd' => 3]], 'a');
function literal($key, $value) { return [$key => $value, 'k' => 1, "$key$key" => [$value], 7 => null, $value]; }
echo json_encode([literal('k', 'v'), literal('7', 2), literal(3, 3)]), "\n";
--EXPECT--
["baa","aaa",false,true,{"aaa":1}]
["caa","aaa",false,true,{"aaa":1}]
["daa a","aaa a",false,false,{"aaa":1}]
[{"list":[1,2,3],"inner":{"name":"x"}},{"list":[1],"inner":{"name":"x"}},{"list":[1],"inner":{"name":"x"}}]
[{"a":{"d":3}},{"a":{"b":1,"c":2,"d":3}}]
[{"k":1,"kk":["v"],"7":null,"8":"v"},{"7":null,"k":1,"77":[2],"78":2},{"3":3,"k":1,"33":[3],"7":null,"34":3}]

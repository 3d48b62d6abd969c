--TEST--
Spreading an array of names gives an array of its own, with a fresh pointer and index
--FILE--
<?php
$shared = 1;
$source = ["a" => 1, "gone" => 0, "b" => &$shared, "c" => 3];
$alone = &$source["c"];
unset($source["gone"], $alone);
end($source);

$copy = [...$source, "a" => 10, 20, ...["d" => 4], ...$source];
$shared = 2;
$copy["c"] = 30;
echo key($copy), " ", key($source), "\n", json_encode([$copy, $source]), "\n";

$n = 0;
foreach ($source as $key => &$value) {
    $source = [...$source];
    echo $key; if (++$n > 8) break;
}
--EXPECT--
a c
[{"a":1,"b":2,"c":30,"0":20,"d":4},{"a":1,"b":2,"c":3}]
aaaaaaaaa
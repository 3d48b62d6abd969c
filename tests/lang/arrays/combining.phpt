--TEST--
Merging, replacing and filtering by keys leave their arguments alone, whatever those share
--FILE--
<?php
$shared = ['x' => 1];
$left = ['gone' => 0, 'a' => &$shared, 'b' => ['y' => [2]], 'c' => 3];
unset($left['gone']);
$right = ['gone' => 0, str_repeat('a', 1) => ['x' => 4], 'b' => ['y' => [1 => 5]], 'c' => null, 'built' . mt_rand(1, 1) => 6];
unset($right['gone']);
foreach (['merge', 'merge_recursive', 'replace', 'replace_recursive', 'diff_key', 'intersect_key'] as $name)
    echo $name, ' ', json_encode([('array_' . $name)($left, $right), ('array_' . $name)($right, $left, [7])]), "\n";
echo json_encode([$left, $right, $shared, array_keys($right), array_keys(['a' => 1, 'bb' => 2])]), "\n";
echo json_encode([array_pad($left, -5, 0), array_pad([1, 2], 4, 'x'), array_flip(['a', '1', 'a'])]), "\n";

$haystack = ['', '/1', 'abc', ' 1', '1.0', 1, '1', true];
foreach (['', '/1', 'abd', '1', '01', 1, 2] as $needle)
    echo json_encode([$needle, array_keys($haystack, $needle), array_keys($haystack, $needle, true)]), "\n";

$words = ['b', "\xff", '', "\0", 'ab', 'a', '10'];
rsort($words);
echo implode(',', array_map('bin2hex', $words)), "\n";
--EXPECT--
merge [{"a":{"x":4},"b":{"y":{"1":5}},"c":null,"built1":6},{"a":{"x":1},"b":{"y":[2]},"c":3,"built1":6,"0":7}]
merge_recursive [{"a":{"x":[1,4]},"b":{"y":[2,5]},"c":[3,null],"built1":6},{"a":{"x":[4,1]},"b":{"y":{"1":5,"2":2}},"c":[null,3],"built1":6,"0":7}]
replace [{"a":{"x":4},"b":{"y":{"1":5}},"c":null,"built1":6},{"a":{"x":1},"b":{"y":[2]},"c":3,"built1":6,"0":7}]
replace_recursive [{"a":{"x":4},"b":{"y":[2,5]},"c":null,"built1":6},{"a":{"x":1},"b":{"y":{"1":5,"0":2}},"c":3,"built1":6,"0":7}]
diff_key [[],{"built1":6}]
intersect_key [{"a":{"x":1},"b":{"y":[2]},"c":3},[]]
[{"a":{"x":1},"b":{"y":[2]},"c":3},{"a":{"x":4},"b":{"y":{"1":5}},"c":null,"built1":6},{"x":1},["a","b","c","built1"],["a","bb"]]
[{"0":0,"1":0,"a":{"x":1},"b":{"y":[2]},"c":3},[1,2,"x","x"],{"a":2,"1":1}]
["",[0],[0]]
["\/1",[1,7],[1]]
["abd",[7],[]]
["1",[3,4,5,6,7],[6]]
["01",[3,4,5,6,7],[]]
[1,[3,4,5,6,7],[5]]
[2,[7],[]]
ff,62,6162,61,3130,00,

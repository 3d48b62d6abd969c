--TEST--
defaults, variadics, names and unpacking
--FILE--
<?php
function f($a, $b = 2, $c = new ArrayObject([1]), ...$rest) { echo json_encode([$a, $b, count($c), $rest, func_num_args()]), "\n"; }
f(1); f(1, c: [1, 2]); f(...[1, 2, [], 4], extra: 5); f(...['b' => 1, 'a' => 2]);
f(1, 2, [], 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18);
foreach (['f(b: 1);', 'f(1, a: 1);', 'strlen(text: 1);', 'strlen();'] as $code)
    try { eval($code); } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
[1,2,1,[],1]
[1,2,2,[],3]
[1,2,0,{"0":4,"extra":5},4]
[2,1,1,[],2]
[1,2,0,[4,5,6,7,8,9,10,11,12,13,14,15,16,17,18],18]
f(): Argument #1 ($a) not passed
Named parameter $a overwrites previous argument
Unknown named parameter $text
strlen() expects exactly 1 argument, 0 given

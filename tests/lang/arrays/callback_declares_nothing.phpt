--TEST--
A callback without parameters still gets its arguments
--FILE--
<?php
echo json_encode(array_map(function () { $local = 1; return func_get_args(); }, ['a', rand(2, 2) . 'b'])), "\n";
echo array_reduce([1, 2, 3], fn() => implode('-', func_get_args()), 0), "\n";
--EXPECT--
[["a"],["2b"]]
0-1-2-3

--TEST--
count() checks its mode first, and a real call of array_key_exists() names its argument
--FILE--
<?php
$exists = 'array_key_exists';
foreach ([
    fn() => count(1, 2), fn() => count(new stdClass, 2), fn() => count(1, 'x'), fn() => count(1, 1), fn() => count(null),
    fn() => sizeof(new stdClass, 0), fn() => count(new ArrayObject([1]), 1),
    fn() => array_key_exists([], []), fn() => array_key_exists(new stdClass, []),
    fn() => array_key_exists(key: [], array: []),
    fn() => key_exists(new stdClass, []), fn() => $exists([], []), fn() => array_map($exists, [[]], [[]]),
] as $call) {
    try {
        echo $call(), "\n";
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECT--
ValueError: count(): Argument #2 ($mode) must be either COUNT_NORMAL or COUNT_RECURSIVE
ValueError: count(): Argument #2 ($mode) must be either COUNT_NORMAL or COUNT_RECURSIVE
TypeError: count(): Argument #2 ($mode) must be of type int, string given
TypeError: count(): Argument #1 ($value) must be of type Countable|array, int given
TypeError: count(): Argument #1 ($value) must be of type Countable|array, null given
TypeError: sizeof(): Argument #1 ($value) must be of type Countable|array, stdClass given
1
TypeError: Cannot access offset of type array on array
TypeError: Cannot access offset of type stdClass on array
TypeError: array_key_exists(): Argument #1 ($key) must be a valid array offset type
TypeError: key_exists(): Argument #1 ($key) must be a valid array offset type
TypeError: array_key_exists(): Argument #1 ($key) must be a valid array offset type
TypeError: array_key_exists(): Argument #1 ($key) must be a valid array offset type

--TEST--
Long keys that are built at run time are found, and told apart by any byte
--FILE--
<?php
foreach ([31, 32, 33, 64, 1000] as $length) {
    $table = [str_repeat('k', $length) => 'found'];
    $misses = 0;
    for ($at = 0; $at < $length; $at++)
        $misses += !isset($table[substr_replace(str_repeat('k', $length), 'x', $at, 1)]);
    echo $table[str_repeat('k', $length)], ' ', $misses, "\n";
}
--EXPECT--
found 31
found 32
found 33
found 64
found 1000

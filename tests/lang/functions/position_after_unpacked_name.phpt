--TEST--
A positional argument is refused after a name, also when two arrays are unpacked (PHP passes it after the named one)
--FILE--
<?php
function take($a = 1, $b = 2, ...$rest) {}

try {
    take(...['b' => 1], ...[2, 3]);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
Cannot use positional argument after named argument during unpacking

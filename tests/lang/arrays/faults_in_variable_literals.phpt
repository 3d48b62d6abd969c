--TEST--
A bad key or source in an array literal is thrown when it runs, unless all of the literal is constant
--FILE--
<?php
class Limits { const MOST = 3; }
$variable = 1;
foreach ([
    fn() => [...3, $variable],
    fn() => [$variable, ...'text'],
    fn() => [...Limits::MOST, $variable],
    fn() => [[] => 1, $variable],
    fn() => [[] => 1, ...null, $variable],
    fn() => [...3, __DIR__ . $variable],
] as $build) {
    try {
        $build();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
--EXPECT--
Only arrays and Traversables can be unpacked, int given
Only arrays and Traversables can be unpacked, string given
Only arrays and Traversables can be unpacked, int given
Cannot access offset of type array on array
Cannot access offset of type array on array
Only arrays and Traversables can be unpacked, int given

--TEST--
A built-in that PHP calls without a frame reads a local after the later arguments
--FILE--
<?php
namespace Space {
    function run() { $text = 'abcdef'; echo substr($text, 1, \change($text)), "\n"; }
}
namespace {
    function change(&$text) { $text = 'changed'; return 2; }
    function run()
    {
        $text = 'abcdef';
        echo substr($text, change($text)), "\n";
        $at = 0;
        echo substr('abcdef', $at, ++$at), "\n";
        $number = 50;
        echo max($number, $number = 5), ' ', intdiv($number, $number = 2), "\n";
        $key = 'a';
        var_dump(array_key_exists($key, [$key = 'b' => 1]), in_array($key, [$key = 'c'], true));
        var_dump(str_starts_with($key, $key = 'd'), str_ends_with($key, $key = 'e'));
    }
    run();
    Space\run();
}
--EXPECT--
anged
b
5 2
bool(true)
bool(true)
bool(true)
bool(false)
ha

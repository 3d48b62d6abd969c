--TEST--
str_replace(), strtr() and substr_replace() take strings and arrays
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => [str_replace(['a', 'b'], ['b', 'c'], 'aab', $count), $count, str_ireplace('L', '_', ['k' => 'Hello', 5])]);
attempt(fn() => [strtr('hi all', ['hi' => 'all', 'all' => 'hi', 'h' => '-']), strtr('abc', 'ab', 'xyz'), strtr('a1', [1 => 2])]);
attempt(fn() => strtr('abcdefghijab', array_combine(str_split('abcdefghi'), range(1, 9)) + ['ab' => '!']));
attempt(fn() => [substr_replace('Hello', 'J', 0, 1), substr_replace(['abc', 'def'], ['X'], [1, -1], 1)]);
attempt(fn() => str_replace('a', [], 'a'));
--EXPECT--
["ccc",5,{"k":"He__o","0":"5"}]
["all hi","xyc","a2"]
"!3456789j!"
["Jello",["aXc","de"]]
TypeError: str_replace(): Argument #2 ($replace) must be of type string when argument #1 ($search) is a string

--TEST--
sscanf() reads numbers, words and sets
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => sscanf('age: 25 name: Bob', 'age: %d name: %s'));
attempt(fn() => sscanf('0x1f 017 -3.5e2 abc123', '%i %i %f %[a-c]%2d%n'));
attempt(fn() => [sscanf('12 apples', '%2$d %1$s', $name, $count), $name, $count]);
attempt(fn() => [sscanf('', '%d'), sscanf('x', '%d'), sscanf('a b', '%*s %c')]);
attempt(fn() => sscanf('1', '%d %d', $one));
attempt(fn() => sscanf('1', '%[a'));
--EXPECT--
[25,"Bob"]
[31,15,-350,"abc",12,21]
[2,"apples",12]
[null,[null],["b"]]
ValueError: Different numbers of variable names and field specifiers
ValueError: Unmatched [ in format string

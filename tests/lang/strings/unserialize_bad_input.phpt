--TEST--
unserialize() names the offset of a fault, and limits depth
--FILE--
<?php
require __DIR__ . '/attempt.inc';
foreach (['i:1', 'a:1:{i:0;}', 's:9:"ab";', 'a:1000000000:{}', 'R:1;', 'a:1:{i:0;r:1;}', 'O:1:"?":0:{}', 'i:5;junk', 's:+1:"a";', 'i:99999999999999999999;'] as $text)
    attempt(fn() => unserialize($text));
attempt(fn() => unserialize(str_repeat('a:1:{i:0;', 5) . 'N;' . str_repeat('}', 5), ['max_depth' => 4]));
$whole = serialize([new stdClass, 'ab' => [1.5, null]]);
for ($length = 1; $length < strlen($whole); $length++)
    echo (int) (@unserialize(substr($whole, 0, $length)) === false);
--EXPECT--
diagnostic: unserialize(): Error at offset 0 of 3 bytes
false
diagnostic: unserialize(): Unexpected end of serialized data
diagnostic: unserialize(): Error at offset 9 of 10 bytes
false
diagnostic: unserialize(): Error at offset 2 of 9 bytes
false
diagnostic: unserialize(): Error at offset 14 of 15 bytes
false
diagnostic: unserialize(): Error at offset 4 of 4 bytes
false
diagnostic: unserialize(): Error at offset 13 of 14 bytes
false
diagnostic: unserialize(): Error at offset 0 of 12 bytes
false
diagnostic: unserialize(): Extra data starting at offset 4 of 8 bytes
5
diagnostic: unserialize(): Error at offset 0 of 9 bytes
false
diagnostic: unserialize(): Numerical result out of range
9223372036854775807
diagnostic: unserialize(): Maximum depth of 4 exceeded. The depth limit can be changed using the max_depth unserialize() option or the unserialize_max_depth ini setting
diagnostic: unserialize(): Error at offset 41 of 52 bytes
false
11111111111111111111111111111111111111111111111111111111111

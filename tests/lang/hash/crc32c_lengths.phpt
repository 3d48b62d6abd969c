--TEST--
crc32c agrees at each length and however its input is cut
--FILE--
<?php
$text = implode(range('a', 'z'));
foreach ([0, 1, 7, 8, 9, 16, 26] as $length) {
    $context = hash_init('crc32c');
    hash_update($context, substr($text, 0, $length));
    hash_update($context, substr($text, $length));
    echo hash('crc32c', substr($text, 0, $length)), ' ', hash_final($context), "\n";
}
--EXPECT--
00000000 9ee6ef25
c1d04330 9ee6ef25
e627f441 9ee6ef25
0a9421b7 9ee6ef25
2ddc99fc 9ee6ef25
a3a7fee5 9ee6ef25
9ee6ef25 9ee6ef25

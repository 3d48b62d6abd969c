--TEST--
The CRC of bzip2 agrees with its definition, in one piece or two
--FILE--
<?php
mt_srand(4);
$word = 0xffffffff;
for ($text = '', $wrong = 0; strlen($text) < 2100; $text .= chr($byte)) {
    $expected = bin2hex(pack('V', ~$word));
    $context = hash_init('crc32');
    $cut = mt_rand(0, strlen($text));
    hash_update($context, substr($text, 0, $cut));
    hash_update($context, substr($text, $cut));
    $wrong += hash('crc32', $text) !== $expected || hash_final($context) !== $expected;
    $byte = mt_rand(0, 255);
    for ($word ^= $byte << 24, $bit = 0; $bit < 8; $bit++)
        $word = ($word << 1 ^ ($word >> 31) * 0x04c11db7) & 0xffffffff;
}
echo "$wrong wrong\n";
--EXPECT--
0 wrong

--TEST--
Strings of any length are equal only if every byte is, and caseless order holds across words
--FILE--
<?php
$wrong = 0;
for ($length = 1; $length < 80; $length++) {
    $text = str_repeat('a', $length);
    $twin = str_repeat('a', $length);
    $wrong += ($text !== $twin) + ($text . '' != $twin) + ($text === $twin . 'a') + (strcasecmp($text, strtoupper($twin)) !== 0);
    for ($at = 0; $at < $length; $at++) {
        $other = substr_replace($text, 'B', $at, 1);
        $wrong += ($text === $other) + ($text == $other) + (strrev($text) === strrev($other));
        $wrong += (strcasecmp($text, $other) >= 0) + (strcasecmp($other, $text) <= 0);
    }
}
var_dump($wrong, strcasecmp('12345678[', '12345678{') < 0, strcasecmp("@\xC92345678", "`\xE92345678") < 0);
var_dump('0000000000000000000000012' + 0, '0.000000000000000000000125' + 0, '00' + 0, '-009223372036854775808' + 0);
--EXPECT--
int(0)
bool(true)
bool(true)
int(12)
float(1.25E-22)
int(0)
int(-9223372036854775808)

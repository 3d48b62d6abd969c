--TEST--
base 64 of long text matches that of its short pieces, with a stray byte anywhere
--FILE--
<?php
$bytes = implode(array_map('chr', [...range(0, 255), ...range(255, 0), ...range(0, 255)]));
$digits = base64_encode($bytes);
var_dump($digits === implode(array_map('base64_encode', str_split($bytes, 3))), base64_decode($digits, true) === $bytes);
$wrong = 0;
foreach (str_split("\0*,.:@[`{\x80\xc1") as $stray)
    for ($at = 0; $at < 70; $at++) {
        $spoiled = substr_replace($digits, $stray, $at, 0);
        $wrong += base64_decode($spoiled) !== $bytes || base64_decode($spoiled, true) !== false;
    }
var_dump($wrong);
--EXPECT--
bool(true)
bool(true)
int(0)

--TEST--
base 64 matches a plain reference at each length, with a bad byte at each place
--FILE--
<?php
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
function plainly_encoded(string $bytes): string
{
    $bits = $digits = '';
    foreach (str_split($bytes) as $byte)
        $bits .= sprintf('%08b', ord($byte));
    foreach (str_split($bits, 6) as $six)
        $digits .= DIGITS[bindec(str_pad($six, 6, '0'))];
    return $digits . str_repeat('=', -strlen($digits) & 3);
}
mt_srand(64);
$strays = array_values(array_diff(array_map('chr', range(0, 255)), str_split(DIGITS . "= \t\r\n")));
$checked = 0;
for ($bytes = ''; strlen($bytes) < 200; $bytes .= chr(mt_rand(0, 255))) {
    $digits = plainly_encoded($bytes);
    if (base64_encode($bytes) !== $digits || base64_decode($digits, true) !== $bytes)
        echo 'wrong at length ', strlen($bytes), "\n";
    for ($at = 0; $at <= strlen($digits); $at++, $checked++) {
        $spoiled = substr_replace($digits, $strays[mt_rand(0, count($strays) - 1)], $at, 0);
        if (base64_decode($spoiled) !== $bytes || base64_decode($spoiled, true) !== false ||
            base64_decode(substr_replace($digits, "\n", $at, 0), true) !== $bytes)
            echo 'wrong at length ', strlen($bytes), ", place $at\n";
    }
}
echo $checked, "\n";
--EXPECT--
27000

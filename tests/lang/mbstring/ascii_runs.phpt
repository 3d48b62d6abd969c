--TEST--
Runs of ASCII among other characters convert to and from units of two and four bytes
--FILE--
<?php
$text = "a\0b" . str_repeat('run ', 9) . "é€😀z😀" . "xy";
foreach (['UTF-16', 'UTF-16BE', 'UTF-16LE', 'UTF-32BE', 'UTF-32LE', 'UCS-2LE', 'UCS-4'] as $encoding) {
    $units = mb_convert_encoding($text, $encoding, 'UTF-8');
    echo $encoding, ' ', md5($units), ' ', substr(mb_convert_encoding($units, 'UTF-8', $encoding), 35), ' ',
        substr(mb_convert_encoding(substr($units, 0, -1), 'UTF-8', $encoding), 35), ' ', bin2hex(mb_substr($units, 3, 1, $encoding)), "\n";
}
--EXPECT--
UTF-16 ec14d6b381423244b5b97417950d42b9 run é€😀z😀xy run é€😀z😀x? 0072
UTF-16BE ec14d6b381423244b5b97417950d42b9 run é€😀z😀xy run é€😀z😀x? 0072
UTF-16LE 64233707f9e9727ac8051ade5f7f9011 run é€😀z😀xy run é€😀z😀x? 7200
UTF-32BE 0b13f0b2aefcca13838e77a3f62cdd91 run é€😀z😀xy run é€😀z😀x? 00000072
UTF-32LE e94e77f0459b0c7fd6c85a4571400116 run é€😀z😀xy run é€😀z😀x? 72000000
UCS-2LE bcd4ff655b4e35e81e50cb6fd7fb25fe run é€?z?xy run é€?z?x? 7200
UCS-4 0b13f0b2aefcca13838e77a3f62cdd91 run é€😀z😀xy run é€😀z😀x? 00000072

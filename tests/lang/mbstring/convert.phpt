--TEST--
mbstring converts between encodings, substitutes, and detects
--FILE--
<?php
require __DIR__ . '/attempt.inc';
foreach (['UTF-16LE', 'UTF-32', 'UTF-7', 'UTF7-IMAP', 'SJIS', 'EUC-JP', 'ISO-2022-JP', 'EUC-KR', 'ISO-2022-KR', 'GB18030', 'HZ', 'BIG-5'] as $encoding) {
    $bytes = mb_convert_encoding('a\\日本~', $encoding, 'UTF-8');
    echo $encoding, ' ', bin2hex($bytes), ' ', mb_convert_encoding($bytes, 'UTF-8', $encoding), ' ', mb_strlen($bytes, $encoding), "\n";
}
foreach ([0x2a, 'none', 'long', 'entity'] as $substitute) {
    mb_substitute_character($substitute);
    echo mb_convert_encoding("a€\xff", 'ISO-8859-1'), "\n";
}
attempt(fn() => [mb_detect_encoding('abc'), mb_detect_encoding("caf\xe9", 'UTF-8, ISO-8859-1'), mb_detect_encoding("\xff", 'UTF-8', true), mb_detect_encoding("\x93\xfa\x96\x7b", 'EUC-JP,UTF-8,SJIS')]);
$fields = ['name' => ["\xe9"]];
attempt(fn() => [mb_convert_variables('UTF-8', 'Windows-1252', $fields), $fields, mb_convert_encoding(["\x80" => 1], 'UTF-8', 'Windows-1252')]);
attempt(fn() => [mb_encode_numericentity('aé', [0x80, 0xffff, 0, 0xffff]), mb_decode_numericentity('&#xe9;&#65;', [0x80, 0xffff, 0, 0xffff])]);
--EXPECT--
UTF-16LE 61005c00e5652c677e00 a\日本~ 5
UTF-32 000000610000005c000065e50000672c0000007e a\日本~ 5
UTF-7 612b4146786c355763734148342d a\日本~ 5
UTF7-IMAP 615c265a65566e4c412d7e a\日本~ 5
SJIS 615c93fa967b7e a\日本~ 5
EUC-JP 615cc6fccbdc7e a\日本~ 5
ISO-2022-JP 615c1b2442467c4b5c1b28427e a\日本~ 5
EUC-KR 615ceceddce27e a\日本~ 5
ISO-2022-KR 1b242943615c0e6c6d5c620f7e a\日本~ 5
GB18030 615cc8d5b1be7e a\日本~ 5
HZ 615c7e7b4855313e7e7d7e7e a\日本~ 5
BIG-5 615ca4e9a5bb7e a\日本~ 5
a**
a
aU+20AC*
a&#x20AC;*
["ASCII","ISO-8859-1",false,"SJIS"]
["Windows-1252",{"name":["é"]},{"€":1}]
["a&#233;","é&#65;"]

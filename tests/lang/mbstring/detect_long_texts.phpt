--TEST--
Long texts are detected wherever their characters are cut, and by their end too
--FILE--
<?php
$japanese = str_repeat('これは日本語のテキストです。', 12);
foreach (['UTF-8', 'SJIS', 'EUC-JP', 'JIS'] as $encoding) {
    $found = [];
    for ($lead = 0; $lead < 70; $lead++) {
        $text = mb_convert_encoding(str_repeat('a', $lead) . $japanese, $encoding, 'UTF-8');
        $found[mb_detect_encoding($text, 'ASCII,JIS,UTF-8,EUC-JP,SJIS', true)] = true;
        $found[mb_detect_encoding($text, 'ASCII,JIS,UTF-8,EUC-JP,SJIS')] = true;
    }
    echo implode(' ', array_keys($found)), "\n";
}
$plain = str_repeat('plain text ', 20);
var_dump(mb_detect_encoding("$plain\xe9t\xe9", 'UTF-8,ISO-8859-1'), mb_detect_encoding("$plain\xe9", 'ASCII,UTF-8', true));
var_dump(mb_detect_encoding($plain, 'UTF-8,ASCII'), mb_detect_encoding($plain, 'ISO-8859-1,UTF-8'));

foreach (['Windows-1252', 'Windows-1251', 'ISO-8859-7'] as $encoding) {
    $text = '';
    for ($byte = 0; $byte < 256; $byte++)
        $text .= str_repeat('a', $byte % 37) . chr($byte);
    echo $encoding, ' ', md5(mb_convert_encoding($text, 'UTF-8', $encoding)), "\n";
}
--EXPECT--
UTF-8
SJIS
EUC-JP
JIS
string(10) "ISO-8859-1"
bool(false)
string(5) "UTF-8"
string(10) "ISO-8859-1"
Windows-1252 80c422e0a3d139bbb6d58adf7ec72601
Windows-1251 271979eac83849e2ca9c36ebb2a8cb6b
ISO-8859-7 64e2a71aac8ac1b211e053835376a170

--TEST--
mbstring counts, cuts, finds and recases by characters
--FILE--
<?php
require __DIR__ . '/attempt.inc';
$text = 'Größe ΟΔΟΣ 日本語';
attempt(fn() => [mb_strlen($text), mb_substr($text, -3, 2), mb_str_split('añb', 2), mb_strcut($text, 3, 4), mb_strwidth($text), mb_strimwidth($text, 6, 9, '…')]);
attempt(fn() => [mb_strpos($text, '本'), mb_stripos($text, 'οδ'), mb_strrpos($text, 'Ο', -7), mb_stristr($text, 'Ö', true), mb_substr_count($text, 'Ο')]);
attempt(fn() => [mb_strtoupper($text), mb_strtolower($text), mb_convert_case("o'neil ǆ", MB_CASE_TITLE), mb_convert_case('ß', MB_CASE_FOLD), mb_ucfirst('élan')]);
attempt(fn() => [mb_trim("\u{3000}a\u{a0}"), mb_str_pad('é', 4, '«»', STR_PAD_BOTH), mb_ord('€'), mb_chr(0x1F600), mb_convert_kana('ｶﾞｷ１', 'KVn')]);
attempt(fn() => [mb_strlen("a\xe2\x82b\xff"), mb_scrub("a\xe2\x82b\xff"), mb_check_encoding(['ok' => "\xed\xa0\x80"])]);
attempt(fn() => mb_strlen('', 'nonsense'));
--EXPECT--
[14,"日本",["añ","b"],"öß",17,"ΟΔΟΣ 日…"]
[12,6,6,"Gr",2]
["GRÖSSE ΟΔΟΣ 日本語","größe οδος 日本語","O'neil ǅ","ss","Élan"]
["a","«é«»",8364,"😀","ガキ1"]
[4,"a?b?",false]
ValueError: mb_strlen(): Argument #2 ($encoding) must be a valid encoding, "nonsense" given

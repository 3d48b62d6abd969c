--TEST--
mb_check_encoding() agrees with PCRE on every kind of UTF-8 sequence
--FILE--
<?php
$wrong = 0;
for ($lead = 0x7f; $lead < 0x100; $lead++)
    foreach ([0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0] as $second)
        foreach (['', "\x80", "\x80\xbf", "\xbfa"] as $rest) {
            $text = 'plain text' . chr($lead) . chr($second) . $rest;
            $wrong += mb_check_encoding($text, 'UTF-8') !== (bool) preg_match('//u', $text);
        }
var_dump($wrong);
--EXPECT--
int(0)

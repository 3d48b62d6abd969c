--TEST--
Sequences are checked, counted and converted wherever they lie in a block of sixteen
--FILE--
<?php
$sequences = ['é', '日', '😀', "\u{800}", "\u{d7ff}", "\u{10ffff}", "\x80", "\xc3", "\xc1\xbf", "\xe0\x9f\xbf", "\xe6\x97",
              "\xed\xa0\x80", "\xf0\x8f\xbf\xbf", "\xf0\x9f\x98", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80", "é\x80"];
foreach ($sequences as $sequence) {
    $outcomes = [];
    for ($before = 0; $before < 35; $before++) {
        foreach ([0, 1, 17] as $after) {
            $text = str_repeat('A', $before) . $sequence . str_repeat('A', $after);
            $outcomes[json_encode([
                mb_check_encoding($text), mb_strlen($text) - $before - $after, mb_strwidth($text) - $before - $after,
                bin2hex(trim(mb_strtolower($text), 'a')), bin2hex(trim(mb_convert_encoding($text, 'latin1'), 'A')),
            ])] = true;
        }
    }
    echo bin2hex($sequence), ' ', implode(' ', array_keys($outcomes)), "\n";
}
--EXPECT--
c3a9 [true,1,1,"c3a9","e9"]
e697a5 [true,1,2,"e697a5","3f"]
f09f9880 [true,1,2,"f09f9880","3f"]
e0a080 [true,1,1,"e0a080","3f"]
ed9fbf [true,1,1,"ed9fbf","3f"]
f48fbfbf [true,1,1,"f48fbfbf","3f"]
80 [false,1,1,"3f","3f"]
c3 [false,1,1,"3f","3f"]
c1bf [false,2,2,"3f3f","3f3f"]
e09fbf [false,3,3,"3f3f3f","3f3f3f"]
e697 [false,1,1,"3f","3f"]
eda080 [false,3,3,"3f3f3f","3f3f3f"]
f08fbfbf [false,4,4,"3f3f3f3f","3f3f3f3f"]
f09f98 [false,1,1,"3f","3f"]
f4908080 [false,4,4,"3f3f3f3f","3f3f3f3f"]
f5808080 [false,4,4,"3f3f3f3f","3f3f3f3f"]
c3a980 [false,2,2,"c3a93f","e93f"]

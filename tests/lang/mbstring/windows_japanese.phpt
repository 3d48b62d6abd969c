--TEST--
CP51932 and the Windows forms of ISO-2022-JP have NEC's and IBM's characters
--FILE--
<?php
foreach (['CP51932', 'ISO-2022-JP-MS', 'CP50221'] as $encoding) {
    foreach (['髙﨑', '纊黑', '①Ⅰⅰⅹ', '￤＇＂', 'ｱﾟ', '亜熙', '¥‾', 'é丂'] as $text) {
        $bytes = mb_convert_encoding($text, $encoding, 'UTF-8');
        echo $encoding, ' ', bin2hex($bytes), ' ', mb_convert_encoding($bytes, 'UTF-8', $encoding), "\n";
    }
}
foreach (["\xf9\xa1", "\xf5\xa1", "\x8e\xe0", "\x8e", "\xa1", "\xa1\x41", "\xfe\xfe"] as $bytes)
    var_dump(mb_check_encoding($bytes, 'CP51932'));
--EXPECT--
CP51932 fce2f9f5 髙﨑
CP51932 f9a1fcee 纊黑
CP51932 ada1adb5fcf1fcfa ①Ⅰⅰⅹ
CP51932 fcfcfcfdfcfe ￤＇＂
CP51932 8eb18edf ｱﾟ
CP51932 b0a1f4a6 亜熙
CP51932 a1efa1b1 ￥￣
CP51932 3f3f ??
ISO-2022-JP-MS 1b24427c6279751b2842 髙﨑
ISO-2022-JP-MS 1b244279217c6e1b2842 纊黑
ISO-2022-JP-MS 1b24422d212d357c717c7a1b2842 ①Ⅰⅰⅹ
ISO-2022-JP-MS 1b24427c7c7c7d7c7e1b2842 ￤＇＂
ISO-2022-JP-MS 1b2849315f1b2842 ｱﾟ
ISO-2022-JP-MS 1b2442302174261b2842 亜熙
ISO-2022-JP-MS 1b2442216f21311b2842 ￥￣
ISO-2022-JP-MS 3f3f ??
CP50221 1b24427c6279751b2842 髙﨑
CP50221 1b244279217c6e1b2842 纊黑
CP50221 1b24422d212d357c717c7a1b2842 ①Ⅰⅰⅹ
CP50221 1b24427c7c7c7d7c7e1b2842 ￤＇＂
CP50221 1b2849315f1b2842 ｱﾟ
CP50221 1b2442302174261b2842 亜熙
CP50221 1b284a5c7e1b2842 ¥‾
CP50221 3f3f ??
bool(true)
bool(false)
bool(false)
bool(false)
bool(false)
bool(false)
bool(false)

--TEST--
Multibyte tables give the same for a character that comes again, after thousands of others
--FILE--
<?php
$ideographs = array_map('mb_chr', range(0x4e00, 0x67ff));
$twice = implode(array_map(fn($character) => $character . $character, $ideographs));
foreach (['SJIS', 'EUC-JP', 'EUC-KR', 'GB18030'] as $encoding) {
    $bytes = mb_convert_encoding($twice . $twice, $encoding, 'UTF-8');
    echo $encoding, ' ', md5($bytes), ' ', md5(mb_convert_encoding($bytes, 'UTF-8', $encoding)), "\n";
}
echo bin2hex(mb_convert_encoding("😀😀é\0é", 'GB18030', 'UTF-8')), "\n";
echo mb_convert_encoding("\x82\xa0\x82\xa0\xb1\xb1\x82", 'UTF-8', 'SJIS'), "\n";
echo mb_scrub("a long run of plain text\xe9 ü\xe2\x82 b\xff"), "\n";
echo mb_encode_mimeheader(str_repeat('ж日😀a', 12), 'UTF-8', 'B', "\n"), "\n";
--EXPECT--
SJIS 5325f9c54f193aa65d517247b6a6c214 dcc84e06464bd838884fcdb2e59fe32f
EUC-JP b1b2cab2b6f3d2b5d788c28e29525174 34a5390591b4ba8cd3f1adb3d66738a3
EUC-KR a5c6622706b46624cad00ef9d6b57ace 027cedfc7cf9e51a7efee818c287e42a
GB18030 c1f7c8878e9a792fc5488e094f255edd a140a3afe9e696d423db45472ac5d4bd
9439fc369439fc36a8a600a8a6
ああｱｱ?
a long run of plain text? ü? b?
=?UTF-8?B?0Lbml6Xwn5iAYdC25pel8J+YgGHQtuaXpfCfmIBh0Lbml6Xwn5iAYdC25pel?=
 =?UTF-8?B?8J+YgGHQtuaXpfCfmIBh0Lbml6Xwn5iAYdC25pel8J+YgGHQtuaXpfCfmIBh?=
 =?UTF-8?B?0Lbml6Xwn5iAYdC25pel8J+YgGHQtuaXpfCfmIBh?=

--TEST--
UTF-16 and its kin convert across stretches, pairs and faults; code pages and folding cover every character
--FILE--
<?php
mt_srand(2);
$ranges = [[0, 0x7f], [0x7e, 0x81], [0x400, 0x45f], [0x7fe, 0x801], [0xd7fe, 0xd7ff], [0xe000, 0xfefe], [0xffff, 0x10001]];
foreach (['UTF-16', 'UTF-16LE', 'UTF-16BE', 'UCS-2LE', 'UCS-2BE', 'UTF-32LE', 'UTF-32BE', 'UCS-4LE'] as $encoding) {
    $all = hash_init('md5');
    for ($round = 0; $round < 30; $round++) {
        for ($text = '', $runs = mt_rand(0, 8); $runs--;) {
            $range = $ranges[mt_rand(0, 1) * mt_rand(0, 6)];
            for ($count = mt_rand(0, 3) ? mt_rand(1, 20) : mt_rand(490, 530); $count--;)
                $text .= mb_chr(mt_rand(...$range));
        }
        $units = mb_convert_encoding($text, $encoding, 'UTF-8');
        hash_update($all, $units . mb_convert_encoding($units, 'UTF-8', $encoding));
        hash_update($all, mb_convert_encoding("$text\xff$text", $encoding, 'UTF-8'));
        hash_update($all, mb_convert_encoding("{$units}x", 'UTF-8', $encoding));
    }
    echo $encoding, ' ', hash_final($all), "\n";
}
echo bin2hex(mb_convert_encoding("a\0\0\xd8b\0\0\xdc\x16\x04", 'UTF-8', 'UTF-16LE')), "\n";

$characters = implode(array_map('mb_chr', range(1, 0x2fff)));
foreach (['Windows-1251', 'Windows-1252', 'KOI8-R', 'CP866', 'ISO-8859-2', 'ISO-8859-15'] as $encoding)
    echo $encoding, ' ', md5(mb_convert_encoding($characters, $encoding, 'UTF-8')), "\n";

foreach ([MB_CASE_FOLD, MB_CASE_FOLD_SIMPLE] as $mode)
    echo mb_convert_case("ЁЖ ёж ΣΟΦΌΣ ς µ ſ ı İ ß ẞ ǅ K ᏸ Ꭰ ꭰ ᾈ ﬁ ᲀ 𐐀", $mode), "\n";
foreach (['Съешь ещё, καλημέρα, déjà', "Gr\xfc\xdfe", "\xcf\xf0\xe8\xe2\xe5\xf2"] as $text)
    echo mb_detect_encoding($text, 'ASCII, UTF-8, ISO-8859-1'), "\n";
--EXPECT--
UTF-16 8c4cec92fa55ee3552b65bb9dadb7de8
UTF-16LE 58d412c172c094ee6bd69db1d7da0806
UTF-16BE 0f2e8fd6f0f51ee5053d97abba9a6a00
UCS-2LE 9313afacce51bcc42cfd7a768cc0dc2c
UCS-2BE 2b7bae847300f50469741ce64def5fec
UTF-32LE e0e93cebcfa6fa3157f88f8be0491587
UTF-32BE cbca240bf786ae45bfd4a13145f73945
UCS-4LE 977f5ad5f42e557715aaa914bbcbac8a
613f623fd096
Windows-1251 846150379bfdf72f9b5884a971c907a8
Windows-1252 30a78d406076f59597219989de36bb20
KOI8-R 9a8e8e87794f5e892377d5a6b4f57436
CP866 65ba21acc5da0a6b02a837697897fe79
ISO-8859-2 4ba53b767a5b15b10d00032f250b6414
ISO-8859-15 513507dfa1f462c41b0ff1069593a799
ёж ёж σοφόσ σ μ s ı i̇ ss ss ǆ k Ᏸ Ꭰ Ꭰ ἀι fi в 𐐨
ёж ёж σοφόσ σ μ s ı İ ß ß ǆ k Ᏸ Ꭰ Ꭰ ᾀ ﬁ в 𐐨
UTF-8
ISO-8859-1
ISO-8859-1

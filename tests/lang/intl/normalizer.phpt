--TEST--
Normalizer converts to each normal form
--FILE--
<?php
foreach ([Normalizer::NFC, Normalizer::NFD, Normalizer::NFKC, Normalizer::NFKD, Normalizer::NFKC_CF] as $form) {
    foreach (['Plain', "Ée\u{301}ﬁß\u{ad}각", "\xff"] as $text) {
        echo json_encode([normalizer_normalize($text, $form), Normalizer::isNormalized($text, $form)]), "\n";
    }
    echo strlen(Normalizer::normalize(str_repeat("\u{fdfa}", 50), $form)), "\n";
}
echo json_encode([Normalizer::getRawDecomposition('é'), Normalizer::getRawDecomposition('ﬁ'), Normalizer::getRawDecomposition('ﬁ', Normalizer::NFKC)]), "\n";
try { normalizer_normalize('a', 3); } catch (ValueError $error) { echo $error->getMessage(); }
--EXPECT--
["Plain",true]
["\u00c9\u00e9\ufb01\u00df\u00ad\uac01",false]
[false,false]
150
["Plain",true]
["E\u0301e\u0301\ufb01\u00df\u00ad\u1100\u1161\u11a8",false]
[false,false]
150
["Plain",true]
["\u00c9\u00e9fi\u00df\u00ad\uac01",false]
[false,false]
1650
["Plain",true]
["E\u0301e\u0301fi\u00df\u00ad\u1100\u1161\u11a8",false]
[false,false]
1650
["plain",false]
["\u00e9\u00e9fiss\uac01",false]
[false,false]
1650
["e\u0301",null,"fi"]
normalizer_normalize(): Argument #2 ($form) must be a a valid normalization form

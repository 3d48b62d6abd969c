--TEST--
mb_detect_encoding() takes text with control characters for ASCII
--FILE--
<?php
foreach (["a\0b", "\e[1mbold\e[0m", "page\fbreak\x7f"] as $text)
    echo mb_detect_encoding($text), ' ', mb_detect_encoding($text, ['UTF-8', 'ASCII']), "\n";
echo mb_detect_encoding("a\0b\0", ['ASCII', 'UTF-16LE'], true), "\n";
echo mb_detect_encoding("\e\$B\$\"\e(B", ['ASCII', 'JIS'], true), "\n";
--EXPECT--
ASCII UTF-8
ASCII UTF-8
ASCII UTF-8
UTF-16LE
JIS

--TEST--
With zend.multibyte, a mark, a declaration or the setting tells a file's encoding
--INI--
zend.multibyte=1
--FILE--
<?php
function run(string $program) {
    $path = tempnam(sys_get_temp_dir(), 'source');
    file_put_contents($path, $program);
    include $path;
    echo "\n";
    unlink($path);
}
$program = '<?php echo "é日本語です"; ?>é';
foreach (['UTF-16LE', 'UTF-16BE', 'UTF-32LE', 'UTF-32BE'] as $encoding)
    run(mb_convert_encoding("\u{feff}$program", $encoding, 'UTF-8'));
run("<?php /* a note */ declare(strict_types=1); declare(ticks=1, ENCODING='latin1'); echo '\xe9';");
run("<?php echo bin2hex('\xe9');");

ini_set('zend.script_encoding', 'ISO-8859-1');
run("<?php echo '\xe9', substr(file_get_contents(__FILE__), __COMPILER_HALT_OFFSET__); __halt_compiler() ?>\ndata");
run("<?php declare(encoding='KOI8-R'); echo '\xe9';");
echo eval('return "é";'), "\n";
mb_internal_encoding('EUC-JP');
run("<?php echo '\xe9';");

ini_set('zend.script_encoding', 'UTF-8,EUC-JP,SJIS');
foreach (['UTF-8', 'EUC-JP', 'SJIS'] as $encoding)
    run(mb_convert_encoding('<?php echo "これは日本語の文章です";', $encoding, 'UTF-8'));

ini_set('zend.script_encoding', 'UTF-8');
ini_set('zend.detect_unicode', '0');
run("\xef\xbb\xbf<?php echo 1;");
--EXPECT--
é日本語ですé
é日本語ですé
é日本語ですé
é日本語ですé
é
e9
édata
И
é
é
これは日本語の文章です
これは日本語の文章です
これは日本語の文章です
﻿1

--TEST--
Under zend.multibyte, any text keeps its characters in each kind of literal, and any bytes compile or fail cleanly
--INI--
zend.multibyte=1
--FILE--
<?php
mt_srand(7);
$path = tempnam(sys_get_temp_dir(), 'source');
$wrong = 0;
foreach (['SJIS' => '表ソ能ボチ予あa ', 'BIG-5' => '功許蓋么一a ', 'CP936' => '乗俓僜一a ', 'EUC-JP' => '表ソあa '] as $encoding => $letters) {
    $letters = mb_str_split($letters, 1, 'UTF-8');
    ini_set('internal_encoding', $encoding);
    ini_set('zend.script_encoding', $encoding);
    for ($turn = 0; $turn < 40; $turn++) {
        for ($text = 'x'; mt_rand(0, 9);)
            $text .= $letters[array_rand($letters)];
        $text = mb_convert_encoding($text, $encoding, 'UTF-8');
        file_put_contents($path, "<?php \$v = 1; return ['$text', \"$text\", \"$text\$v\", <<<END\n$text\nEND];");
        $wrong += (include $path) !== [$text, $text, "{$text}1", $text];

        $pieces = ['"', "'", '\\', '{$', '<<<A', "\n", 'A', "\x95", "\xff", "\x81\x5c", '?>', '/*', '__halt_compiler', '();'];
        for ($junk = '<?php return; '; mt_rand(0, 12);)
            $junk .= $pieces[array_rand($pieces)];
        file_put_contents($path, "$junk)");
        try { include $path; } catch (ParseError) {}
    }
}
unlink($path);
var_dump($wrong);
--EXPECT--
int(0)

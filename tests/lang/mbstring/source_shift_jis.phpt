--TEST--
With zend.multibyte, a second byte that is a backslash or a brace is part of its character
--INI--
zend.multibyte=1
zend.script_encoding=SJIS
internal_encoding=SJIS
--FILE--
<?php declare(encoding='UTF-8');
function run(string $program) {
    $path = tempnam(sys_get_temp_dir(), 'sjis');
    file_put_contents($path, $program);
    ob_start();
    include $path;
    echo mb_convert_encoding(ob_get_clean(), 'UTF-8', 'SJIS'), "\n";
    unlink($path);
}
/* This file's own strings are Shift_JIS by now. 表, ソ and 能 end in a backslash, ボ in a brace, and チ in a backtick. */
run('<?php echo "表", \'ソ\', \'能\\\\\', "能\\\\", "表n", \'\\ソ\';');
run('<?php $a = "x"; echo "ボ$a", "{$a}表", "チ";');
run('<?php $a = 1; echo <<<A' . "\n  表n ボ\$a\n  A;");
run('表<?= "ソ" ?>能');
run('<?php /* 表 */ function 予想($能力) { return $能力; } echo 予想("表"); // ソ');
run('<?php class 表 { public $ソ = "能"; const 十 = 10; } echo (new 表)->ソ, 表::十;');
run('<?php echo "表", substr(file_get_contents(__FILE__), __COMPILER_HALT_OFFSET__); __halt_compiler();ソ');
echo bin2hex(eval('return "表";')), "\n";
--EXPECT--
表ソ能\能\表n\ソ
ボxx表チ
表n ボ1
表ソ能
表
能10
表ソ
955c

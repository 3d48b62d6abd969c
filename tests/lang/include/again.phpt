--TEST--
A file that is loaded again shows its edits, repeats its warnings and starts its statics afresh
--FILE--
<?php
set_error_handler(fn ($level, $message) => print "$message\n");
$path = __DIR__ . '/part.inc';
foreach ([1, 1, 2] as $version) {
    file_put_contents($path, "<?php static \$n = 0; echo $version, ++\$n, \"\\n\"; switch (0) { case 1: continue; }");
    include $path;
}
file_put_contents($path, '<?php return constant("__COMPILER_HALT_OFFSET__"); __halt_compiler(); data');
var_dump(include $path, defined('__COMPILER_HALT_OFFSET__'));
--EXPECT--
"continue" targeting switch is equivalent to "break"
11
"continue" targeting switch is equivalent to "break"
11
"continue" targeting switch is equivalent to "break"
21
int(69)
bool(false)

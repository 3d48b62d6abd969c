--TEST--
A file that is loaded again shows its edits, repeats its warnings and starts its statics afresh
--FILE--
<?php
set_error_handler(fn ($level, $message) => print "$message\n");
$path = __DIR__ . '/part.inc';
foreach ([1, 1, 2] as $version) {
    file_put_contents($path, "<?php static \$n = 0; echo $version, ++\$n, \"\\n\"; fn (\$a = 1, \$b) => 0;");
    include $path;
}
file_put_contents($path, '<?php return constant("__COMPILER_HALT_OFFSET__"); __halt_compiler(); data');
var_dump(include $path, defined('__COMPILER_HALT_OFFSET__'));
--EXPECT--
{closure:/tmp/tmp0sfm6pzv/part.inc:1}(): Optional parameter $a declared before required parameter $b is implicitly treated as a required parameter
11
{closure:/tmp/tmp0sfm6pzv/part.inc:1}(): Optional parameter $a declared before required parameter $b is implicitly treated as a required parameter
11
{closure:/tmp/tmp0sfm6pzv/part.inc:1}(): Optional parameter $a declared before required parameter $b is implicitly treated as a required parameter
21
int(69)
bool(false)

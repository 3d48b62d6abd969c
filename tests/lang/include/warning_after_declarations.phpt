--TEST--
The handler of a compiler's warning can use what the file declares
--FILE--
<?php
set_error_handler(function ($level, $message) { echo Late::name(), later(), ' ', substr($message, 0, 30), "\n"; });
$path = tempnam(sys_get_temp_dir(), 'late');
file_put_contents($path, '<?php class Late { static function name(int $unused = null) { return "class"; } }
    function later() { return " and function"; } echo "body\n";');
require $path;
unlink($path);
set_error_handler(function () { var_dump(class_exists('Evaluated')); });
eval('class Evaluated { function name(int $unused = null) {} }');
--EXPECT--
class and function Late::name(): Implicitly marki
body
bool(false)

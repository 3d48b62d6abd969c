--TEST--
After a fatal error shutdown functions run, and only their objects are destructed
--FILE--
<?php
class Named { function __construct(public $name) {} function __destruct() { echo "$this->name destructed\n"; } }
$old = new Named('old');
register_shutdown_function(function () {
    $new = new Named('new');
    echo error_get_last()['type'], "\n";
});
eval('function strlen() {}');
--EXPECTF--
Fatal error: Cannot redeclare function strlen() in %safter_fatal_error.php(8) : eval()'d code on line 1
64
new destructed

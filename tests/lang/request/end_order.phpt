--TEST--
Shutdown functions run before destructors, and both before the buffers are flushed
--FILE--
<?php
class Last { function __destruct() { echo "destructor"; } }
$object = new Last;
register_shutdown_function(function ($word) {
    echo $word;
    register_shutdown_function(fn() => print "second ");
}, "first ");
ob_start(fn($text) => "[$text]");
exit("script ");
--EXPECT--
[script first second destructor]

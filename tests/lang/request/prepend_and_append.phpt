--TEST--
auto_prepend_file and auto_append_file share the script's globals
--INI--
auto_prepend_file={PWD}/companion.inc
auto_append_file={PWD}/companion.inc
--FILE--
<?php
$visitor = 'script';
--EXPECT--
companion sees nobody
companion sees script

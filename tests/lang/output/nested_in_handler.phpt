--TEST--
A handler may not start a buffer
--FILE--
<?php
ob_start(fn() => ob_start());
echo "dropped";
ob_end_flush();
--EXPECTF--
Fatal error: ob_start(): Cannot use output buffering in output buffering display handlers in %snested_in_handler.php on line 2

--TEST--
mb_output_handler() converts a character that is split between two flushes (PHP loses it)
--FILE--
<?php
mb_http_output('ISO-8859-1');
ob_start();
ob_start('mb_output_handler');
echo "caf\xc3";
ob_flush();
echo "\xa9";
ob_end_flush();
echo bin2hex(ob_get_clean()), "\n";
--EXPECT--
636166e9

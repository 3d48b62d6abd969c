--TEST--
A number is no encoding
--INI--
zend.multibyte=1
--FILE--
<?php
ob_start(fn($text) => preg_replace('/ in .*/', '', $text));
eval('declare(encoding=1.5);');
--EXPECT--

Warning: Unsupported encoding [1.5]

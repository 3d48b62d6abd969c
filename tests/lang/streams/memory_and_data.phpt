--TEST--
php://temp moves to a file unnoticed, and data: URLs are decoded
--FILE--
<?php
$f = fopen('php://temp/maxmemory:4', 'w+'); fwrite($f, 'ab'); fwrite($f, 'cdefgh'); fseek($f, 1); fwrite($f, 'X');
var_dump(stream_get_contents($f, null, 0), file_get_contents('data:text/plain;base64,aGk='), file_get_contents('data:,a%20b'));
--EXPECT--
string(8) "aXcdefgh"
string(2) "hi"
string(3) "a b"

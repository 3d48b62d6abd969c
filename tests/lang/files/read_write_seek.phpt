--TEST--
A file is read, written and moved about in through one buffer
--FILE--
<?php
$f = tmpfile(); fwrite($f, "one\ntwo\r\nthree"); rewind($f);
var_dump(fgets($f), ftell($f), fwrite($f, "TWO"), bin2hex(fgetc($f)), stream_get_line($f, 0, "re"), fread($f, 99), feof($f));
ftruncate($f, 5); var_dump(fstat($f)['size'], fseek($f, -9), stream_get_contents($f, null, 0));
$name = stream_get_meta_data($f)['uri']; fclose($f); var_dump(file_exists($name));
try { fread($f, 1); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
string(4) "one
"
int(4)
int(3)
string(2) "0d"
string(3) "
th"
string(1) "e"
bool(true)
int(5)
int(-1)
string(5) "one
T"
bool(false)
fread(): Argument #1 ($stream) must be an open stream resource

--TEST--
Strings, pieces, filters and files agree with each other
--FILE--
<?php
$text = str_repeat("line\n", 5000);
var_dump(zlib_decode(gzdeflate($text)) === $text, @gzuncompress(gzcompress($text), 10), @gzdecode(substr(gzencode($text), 0, -9)));
$pieces = deflate_init(ZLIB_ENCODING_GZIP); $packed = deflate_add($pieces, 'a') . deflate_add($pieces, 'b', ZLIB_FINISH);
$path = tempnam(sys_get_temp_dir(), 'z'); file_put_contents($path, $packed); file_put_contents("compress.zlib://$path", $text, FILE_APPEND);
$f = gzopen($path, 'r'); var_dump(gzgets($f), gzseek($f, 1), gzread($f, 3), count(gzfile($path))); unlink($path);
var_dump(file_get_contents('php://filter/zlib.deflate|zlib.inflate/resource=data:,abc'));
--EXPECT--
bool(true)
bool(false)
bool(false)
string(7) "abline
"
int(0)
string(3) "bli"
int(5000)
string(3) "abc"

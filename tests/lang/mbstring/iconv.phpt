--TEST--
iconv converts, counts, reports faults and filters streams
--FILE--
<?php
require __DIR__ . '/attempt.inc';
attempt(fn() => [bin2hex(iconv('UTF-8', 'ISO-8859-15', '€é')), iconv('UTF-8', 'ASCII//TRANSLIT', '€'), iconv('UTF-8', 'ASCII//IGNORE', 'aéb')]);
attempt(fn() => [iconv_strlen('añb'), iconv_substr('añbñ', 1, -1), iconv_strpos('añbñ', 'ñ', 2), iconv_strrpos('añbñ', 'b')]);
attempt(fn() => [iconv('UTF-8', 'ASCII', 'é'), iconv('UTF-8', 'UTF-16', "\xc3"), iconv('UTF-8', 'nonsense', 'a')]);
$long = str_repeat('añ€', 9000);
var_dump(iconv('UTF-16LE', 'UTF-8', iconv('UTF-8', 'UTF-16LE', $long)) === $long);
$stream = fopen('php://memory', 'w+');
stream_filter_append($stream, 'convert.iconv.UTF-8/ISO-8859-1', STREAM_FILTER_WRITE);
fwrite($stream, "a\xc3");
fwrite($stream, "\xa9");
rewind($stream);
echo bin2hex(stream_get_contents($stream)), "\n";
--EXPECT--
["a4e9","EUR","ab"]
[3,"ñb",3,2]
diagnostic: iconv(): Detected an illegal character in input string
diagnostic: iconv(): Detected an incomplete multibyte character in input string
diagnostic: iconv(): Wrong encoding, conversion from "UTF-8" to "nonsense" is not allowed
[false,false,false]
bool(true)
61e9

--TEST--
Filters chain, hold data back, and give it up on closing
--FILE--
<?php
class Twice extends php_user_filter {
    function filter($in, $out, &$consumed, $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) { $consumed += $bucket->datalen; $bucket->data .= $bucket->data; stream_bucket_append($out, $bucket); }
        if ($closing) stream_bucket_append($out, stream_bucket_new(fopen('php://memory', 'r'), '.'));
        return PSFS_PASS_ON;
    }
}
stream_filter_register('my.*', 'Twice');
$f = fopen('php://output', 'w'); stream_filter_append($f, 'my.twice'); stream_filter_append($f, 'convert.base64-encode');
fwrite($f, 'ab'); unset($f); echo "\n";
var_dump(file_get_contents('php://filter/read=dechunk|string.rot13|convert.quoted-printable-encode/resource=data:,2%0D%0Aa%FF%0D%0A0%0D%0A'));
--EXPECT--
YWJhYi4=
string(4) "n=FF"

--TEST--
The quoted-printable filter encodes the blanks that may end a line, at a chunk's end too
--FILE--
<?php
foreach ([[], ['line-length' => 20], ['line-length' => 20, 'line-break-chars' => "\n"]] as $options) {
    foreach ([["a  "], ["a  ", "b"], ["a b"], ["a bc"], ["a \t", "\r\nb"], ["a ", " \r\nb"], ["a \r", "\nb"], ["a \nb"]] as $chunks) {
        $stream = fopen('php://memory', 'w+');
        $filter = stream_filter_append($stream, 'convert.quoted-printable-encode', STREAM_FILTER_WRITE, $options);
        foreach ($chunks as $chunk)
            fwrite($stream, $chunk);
        stream_filter_remove($filter);
        echo json_encode(stream_get_contents($stream, null, 0));
    }
    echo "\n";
}
--EXPECT--
"a  ""a  b""a b""a bc""a \t=0D=0Ab""a  =0D=0Ab""a =0D=0Ab""a =0Ab"
"a=20=20""a=20=20b""a=20b""a bc""a=20=09\r\nb""a=20=20\r\nb""a=20\r\nb""a =0Ab"
"a=20=20""a=20=20b""a=20b""a bc""a=20=09=0D\nb""a=20 =0D\nb""a=20=0D\nb""a=20\nb"

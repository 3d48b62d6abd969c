--TEST--
CSV survives quotes, line breaks and a round trip
--FILE--
<?php
$f = new SplTempFileObject(); $f->setCsvControl(';', '"', '');
$f->fputcsv(['a b', "two\r\nlines", 'say "hi"', '', 1.5]); $f->fwrite("\r\n x ; \"y\"z \r\n");
$f->setFlags(SplFileObject::READ_CSV | SplFileObject::READ_AHEAD | SplFileObject::SKIP_EMPTY | SplFileObject::DROP_NEW_LINE);
foreach ($f as $row) echo json_encode($row), "\n";
echo json_encode([str_getcsv('', escape: ''), str_getcsv('"a\\"b",c,', escape: '\\'), str_getcsv('"open', escape: '')]), "\n";
--EXPECT--
["a b","two\r\nlines","say \"hi\"","","1.5"]
[" x ","yz "]
[[null],["a\\\"b","c",""],["open"]]

--TEST--
mbstring and iconv fold and unfold mail headers
--FILE--
<?php
require __DIR__ . '/attempt.inc';
$subject = 'Subject: Grüße aus München, mit einer Zeile, die für eine einzige viel zu lang ist';
foreach (['B', 'Q'] as $scheme) {
    foreach ([mb_encode_mimeheader($subject, 'UTF-8', $scheme, "\n"), iconv_mime_encode('Subject', substr($subject, 9), ['scheme' => $scheme, 'line-break-chars' => "\n"])] as $header) {
        echo $header, "\n";
        attempt(fn() => [mb_decode_mimeheader($header) === $subject, iconv_mime_decode($header) === $subject]);
    }
}
attempt(fn() => iconv_mime_decode_headers("To: a\r\nTo: =?ISO-8859-1?Q?J=F6rg?=\r\nSubject: one\r\n two\r\n\r\nbody: no"));
--EXPECT--
Subject: =?UTF-8?B?R3LDvMOfZSBhdXMgTcO8bmNoZW4sIG1pdCBlaW5lciBaZWlsZSwg?=
 =?UTF-8?B?ZGllIGbDvHIgZWluZSBlaW56aWdlIHZpZWwgenUgbGFuZyBpc3Q=?=
[true,true]
Subject: =?UTF-8?B?R3LDvMOfZSBhdXMgTcO8bmNoZW4sIG1pdCBlaW5lciBaZWk=?=
 =?UTF-8?B?bGUsIGRpZSBmw7xyIGVpbmUgZWluemlnZSB2aWVsIHp1IGxhbmcgaXM=?=
 =?UTF-8?B?dA==?=
[true,true]
Subject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe=20aus=20M=C3=BCnchen=2C=20mit=20einer?=
 =?UTF-8?Q?=20Zeile=2C=20die=20f=C3=BCr=20eine=20einzige=20viel=20zu=20lan?=
 =?UTF-8?Q?g=20ist?=
[true,true]
Subject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe=20aus=20M=C3=BCnchen,=20mit=20einer=20Z?=
 =?UTF-8?Q?eile,=20die=20f=C3=BCr=20eine=20einzige=20viel=20zu=20lang=20is?=
 =?UTF-8?Q?t?=
[true,true]
{"To":["a","Jörg"],"Subject":"one two"}

--TEST--
bytes survive base 64, quoted-printable, uuencode and pack()
--FILE--
<?php
require __DIR__ . '/attempt.inc';
$bytes = '';
for ($wrong = $i = 0; $i < 200; $bytes .= chr($i++ * 37 % 256))
    $wrong += base64_decode(base64_encode($bytes), true) !== $bytes || hex2bin(bin2hex($bytes)) !== $bytes ||
        quoted_printable_decode(quoted_printable_encode($bytes)) !== $bytes || ($i && convert_uudecode(convert_uuencode($bytes)) !== $bytes);
var_dump($wrong);
attempt(fn() => [base64_encode('Hello'), base64_decode('SGV sbG8*'), base64_decode('SGVsbG8*', true), base64_decode('SGVsbG8==', true), quoted_printable_encode("é= \r\n"), convert_uuencode('test')]);
attempt(fn() => bin2hex(pack('nvc*', 0x1234, 0x5678, 65, -1) . pack('A4Z3H3x@12JE', 'ab', 'cdef', 'abc', 1, 1.5)));
attempt(fn() => unpack('nbig/c2signed/Z3text/X/H*rest', "\x12\x34\xff\x01a\0b\xcd"));
attempt(fn() => unpack('N', 'abc'));
attempt(fn() => [ip2long('10.0.0.1'), ip2long('10.1'), long2ip(-1), inet_ntop(inet_pton('2001:db8:0::1'))]);
--EXPECT--
int(0)
["SGVsbG8=","Hello",false,false,"=C3=A9=3D=20\r\n","$=&5S=```\n`\n"]
"1234785641ff61622020636400abc000000000000000000000013ff8000000000000"
{"big":4660,"signed1":-1,"signed2":1,"text":"a","rest":"62cd"}
diagnostic: unpack(): Type N: not enough input values, need 4 values but only 3 were provided
false
[167772161,false,"255.255.255.255","2001:db8::1"]

--TEST--
the printf family pads, rounds and reports faulty formats
--FILE--
<?php
require __DIR__ . '/attempt.inc';
printf("[%5d][%-5d][%05d][%+d][%u][%'*8s][%-8.3s][%c][%%]\n", 42, 42, -42, 0, -1, 'right', 'truncate', 65);
printf("[%b][%o][%x][%08X][%2\$s][%*d]\n", 5, 8, 255, 48879, 6, 7);
foreach ([0.5, 2.5, 1.005, -0.001, 1234567.891, 1e25, 5e-324, NAN, -INF] as $real)
    printf("%.2f %08.1f %.0f %e %g %G %.*H\n", $real, $real, $real, $real, $real, $real, -1, $real);
echo vsprintf("%2\$s %1\$04d\n", ['first' => 7, 'second' => 'x']);
foreach (['%d %d', '%y', '%0$s', '%', "%'"] as $format)
    attempt(fn() => sprintf($format, 1));
--EXPECT--
[   42][42   ][-0042][+0][18446744073709551615][***right][tru     ][A][%]
[101][10][ff][0000BEEF][8][     7]
0.50 000000.5 0 5.000000e-1 0.5 0.5 0.5
2.50 000002.5 2 2.500000e+0 2.5 2.5 2.5
1.00 000001.0 1 1.005000e+0 1.005 1.005 1.005
-0.00 -00000.0 -0 -1.000000e-3 -0.001 -0.001 -0.001
1234567.89 1234567.9 1234568 1.234568e+6 1.23457e+6 1.23457E+6 1234567.891
10000000000000000905969664.00 10000000000000000905969664.0 10000000000000000905969664 1.000000e+25 1.0e+25 1.0E+25 1.0E+25
0.00 000000.0 0 4.940656e-324 4.94066e-324 4.94066E-324 5.0E-324
NaN NaN NaN NaN NaN NaN NaN
-INF -INF -INF -INF -INF -INF -INF
x 0007
ArgumentCountError: 3 arguments are required, 2 given
ValueError: Unknown format specifier "y"
ValueError: Argument number specifier must be greater than zero and less than 2147483647
ValueError: Missing format specifier at end of string
ValueError: Missing padding character
